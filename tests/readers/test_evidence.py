"""Where a name misleads or says nothing, the values and the layout decide."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from .tables import RUNS, TISSUES, counts, water


def genotypes(name="rs{}"):
    values = np.random.default_rng(0).binomial(2, 0.4, (30, 40))
    return pd.DataFrame(values, [f"i{n}" for n in range(30)], [name.format(n) for n in range(40)])


def test_counts_beside_bare_numbers_are_asked_about(read, refusal):
    frame = counts(columns=TISSUES).set_axis(pd.Index(range(7, 607, 3), name="ID"))
    assert "--samples rows or --samples columns" in refusal(frame.to_csv())
    assert len(read(frame.rename_axis("patient_id").to_csv()).samples) == 200


def test_sparse_pathways_above_numbered_samples(read):
    frame = counts(40, [f"S{n}" for n in range(12)], "PWY-{}x", "pathway") // 300
    frame.iloc[:, :5] = 0
    assert_array_equal(read(frame.to_csv()).values, frame.T)


def test_a_pathway_is_not_counted_again_for_each_taxon(read):
    whole = counts(30, name="PWY-{}: a path", corner="# Pathway") / 7
    parts = [(whole / 2).add_suffix(it, axis=0) for it in ("|g__A.s__A_b", "|unclassified")]
    data = read(pd.concat([whole, *parts]).rename_axis("Pathway").to_csv(sep="\t"))
    assert_allclose(data.values, whole.T)


@pytest.mark.parametrize(
    ("code", "name", "is_gap"),
    [(3, "rs{}", True), (5, "v{}", True), (3, "q{}", False)],
)
def test_one_more_value_among_genotypes(read, code, name, is_gap):
    frame = genotypes(name)
    frame.iloc[::4, ::3] = code
    assert_array_equal(np.isnan(read(frame.to_csv()).values), (frame == code) & is_gap)


def test_plain_words_beside_a_run_of_ids_describe_the_samples(read):
    pedigree = pd.DataFrame({"PAT": 0, "MAT": range(100, 160, 2)}, genotypes().index)
    data = read(pedigree.join(genotypes()).to_csv())
    assert (list(data.metadata), len(data.features)) == (["PAT", "MAT"], 40)
    taxa = counts(30, name="d__Bacteria;g__G{}").T.assign(**{"Unassigned;__": 3, "pH": 7.5})
    data = read(taxa.to_csv())
    assert (list(data.metadata), data.features[-1]) == (["pH"], "Unassigned;__")
    assert "EGFP" in read(counts().T.assign(EGFP=range(3, 21, 3)).to_csv()).features


@pytest.mark.parametrize("name", ["age", "Depth", "x", "Load (kg)"])
def test_an_axis_that_counts_up_is_measured(read, name):
    assert name in read(water().assign(**{name: range(1, 21)}).to_csv()).features


def test_one_of_a_numbered_set_may_count_up(read):
    frame = water().set_axis(["v1", "v2", "v3", "v4"], axis=1).assign(v1=range(1, 21))
    assert_array_equal(read(frame.to_csv()).values, frame)


def test_a_total_is_left_to_the_analysis_unless_the_table_is_wide(read):
    narrow, wide = water(), pd.DataFrame(np.random.default_rng(0).poisson(9, (20, 30)))
    for frame, stays in ((narrow, True), (wide.add_prefix("sp"), False)):
        text = frame.assign(Total=frame.sum(axis=1).round(2)).to_csv()
        assert ("Total" in read(text).features) == stays


def test_times_are_measured_if_nothing_else_is(read):
    frame = pd.DataFrame({"subject": [1, 1, 2, 2], "year": [1990, 1994] * 2, "month": [3, 3, 5, 5]})
    assert list(read(frame.to_csv(index=False)).features) == ["year", "month"]


def test_lists_of_numbers_are_text(read):
    data = read(water().assign(lines=["1", "2;3", "4", "1, 5, 8"] * 5).to_csv())
    assert (list(data.features), list(data.metadata)) == (list("pqrs"), ["lines"])


def test_a_tally_among_intensities_is_no_sample(read):
    frame = counts(name="Q9B{:03}") * 1e4 + 0.5
    frame["used"] = np.log(frame["ctl_1"] + 3).round()
    assert list(read(frame.to_csv()).samples) == RUNS


def test_reads_that_were_shared_among_genes_are_counts(read):
    frame = counts().astype(float)
    frame.iloc[::5] += 0.37
    assert read(frame.to_csv()).kind == "counts"
    assert read((frame / 7).round(2).to_csv()).kind == "expression"


def test_attributes_beside_merged_counts_may_be_numbers(read):
    frame = counts().assign(level=2)
    text = frame.to_csv() + "__no_feature,1,2,3,4,5,6,\n"
    assert list(read(text).samples) == RUNS


def test_an_exponent_shows_the_decimal_mark(read):
    assert_array_equal(read("id,a,b\nx,2.169e+09,5\ny,7,6\n").values[:, 0], [2.169e9, 7])


def test_rows_may_end_at_their_last_note(read, refusal):
    lines = counts().assign(product="kinase", EC="2.7.1.x").to_csv().splitlines()
    cut = [line.removesuffix(",2.7.1.x") if at % 3 else line for at, line in enumerate(lines)]
    assert_array_equal(read("\n".join(cut)).values, counts().T)
    cut[8] = cut[8].rsplit(",", 2)[0]
    assert "row 9 has 6 cells" in refusal("\n".join(cut))


@pytest.mark.parametrize("padding", ["", ",,,,,"])
def test_settings_below_a_table_are_no_rows(read, padding):
    text = f"{counts().to_csv()}\nAnalysis Type,Singleplex{padding}\nConfidence,95{padding}\n"
    assert_array_equal(read(text).values, counts().T)


def test_a_sheet_s_marked_header_shows_its_separator(read):
    sheet = "#SampleID\tage\tprimers\n" + "".join(f"{it}\t3\tF:AC; R:GT\n" for it in RUNS)
    assert list(read(counts().to_csv(), sheet).metadata) == ["age", "primers"]


def test_rows_about_the_samples_may_stand_in_a_step_above_the_header(read):
    table = counts(30, list("aaabbb"), "lipid {}x", "BIOCHEMICAL") * 1000.5
    table.insert(0, "RI", np.linspace(900, 5000, 30)[::-1].round())
    table.insert(1, "Group HMDB", "none")
    above = ",,CLIENT,69,70,71,72,73,74\n,,BOX,501,501,501,502,502,502\n,,SEX,m,f,m,f,m,f\n"
    data = read(above + table.to_csv())
    assert list(data.samples) == [str(n) for n in range(69, 75)]
    assert (len(data.features), list(data.metadata["Group HMDB"])) == (30, list("aaabbb"))


def test_classes_of_compounds_do_not_transpose(read):
    header = "Barcode,Sample Type,Volume,Taken,p,q,r,s\n,,,Class,x,x,y,y\n,,,LOD,1,2,1,2\n"
    rows = (f"{id},QC,{9 + len(id)},noon,{','.join(map(str, it))}" for id, it in water().iterrows())
    assert_allclose(read(header + "\n".join(rows)).values, water())


def test_a_very_wide_table_with_or_without_a_gap(read):
    frame = counts(2500).T / 8
    assert_array_equal(read(frame.to_csv()).values, frame)
    frame.iloc[3, 7] = np.nan
    assert_array_equal(read(frame.to_csv()).values, frame)


def test_each_file_of_a_folder_is_checked(read, refusal, write, tmp_path):
    for run, reads in counts().items():
        rows = reads[::-1] if run == "trt_1" else reads
        write(rows.to_csv(sep="\t", header=False), f"{run}.txt")
    assert_array_equal(read(tmp_path).values, counts().T)
    write(counts()["trt_3"].replace(0, np.inf).to_csv(sep="\t", header=False), "trt_3.txt")
    assert "'inf' is not a number" in refusal(tmp_path)


def test_the_genomes_of_an_old_10x_file_are_joined(read, tmp_path):
    parts = {"hg19": (["AA", "CC"], [[1, 2], [3, 0]]), "mm10": (["CC", "GG"], [[5, 6], [0, 8]])}
    with pytest.importorskip("h5py").File(tmp_path / "mixed.h5", "w") as file:
        for genome, (cells, by_gene) in parts.items():
            for part in ("data", "indices", "indptr", "shape"):
                file[f"{genome}/{part}"] = getattr(sparse.csc_array(by_gene), part)
            genes = [f"{genome}_a", f"{genome}_b"]
            for part, names in {"barcodes": cells, "genes": genes, "gene_names": genes}.items():
                file[f"{genome}/{part}"] = np.array(names, dtype="S")
    data = read(tmp_path / "mixed.h5")
    assert (list(data.samples), data.features[2]) == (["AA", "CC", "GG"], "mm10_a")
    assert_array_equal(data.values.toarray(), [[1, 3, 0, 0], [2, 0, 5, 0], [0, 0, 6, 8]])


def test_a_column_away_from_the_samples_and_of_another_size_is_none(read):
    frame = np.log2(counts() + 100)
    low = (frame.mean(axis=1) - 6) / 9
    assert list(read(frame.assign(note="x", trt_9=low).to_csv()).samples) == RUNS
    assert len(read(frame.assign(note="x", trt_9=frame["trt_1"] + low).to_csv()).samples) == 7


def test_a_code_among_counts_is_no_sample(read):
    frame = counts(400)
    frame.insert(0, "Satz", 1 + (frame["ctl_1"] > 50))
    assert list(read(frame.to_csv()).samples) == RUNS


def test_the_corner_may_say_what_the_columns_are(read):
    frame = counts(30, name="k__Bacteria;p__P{}").T.rename_axis("Taxon")
    assert_array_equal(read(frame.to_csv()).values, frame)


def test_a_checksum_may_start_like_a_huge_number(read):
    frame = counts(name="81e31040498{:03}b72", corner="#OTU ID")
    assert list(read(frame.to_csv(sep="\t")).features) == list(frame.index)


def test_damaged_headers_are_named(refusal, write):
    table = "ID_REF\tGSM1\ng1\t1.5\t2\ng2\t3.5\t4\n"
    series = f"!series_matrix_table_begin\n{table}!series_matrix_table_end\n"
    assert "fewer names than columns" in refusal(series)
    assert "Matrix Market" in refusal(write("%\n2 2 1\n1 1 5\n", "matrix.mtx").parent)


def test_a_gene_with_an_odd_name_stays_among_genes_in_rows(read):
    assert len(read(counts().rename({"ENSG00000000000": "construct"}).to_csv()).features) == 200


def test_grades_before_a_profile_describe_the_samples(read):
    profile = pd.DataFrame(np.random.default_rng(0).gamma(9, size=(20, 50))).add_prefix("M")
    frame = pd.DataFrame({"Her2": [0, 1] * 10, "Stadium": [1, 2, 3, 4] * 5}).join(profile)
    assert list(read(frame.to_csv()).metadata) == ["Her2", "Stadium"]
    assert len(read(frame.iloc[:, :20].to_csv()).features) == 20
    assert len(read(profile.assign(M0=[0, 1] * 10).to_csv()).features) == 50


def test_intensities_stay_so_when_a_sheet_lists_their_whole_names(read):
    frame = (counts() * 20 + 600).add_prefix("Intensity ").astype(float)
    frame.iloc[::3] += 0.5
    sheet = pd.DataFrame({"group": list("aaabbb")}, frame.columns).to_csv()
    assert read(frame.to_csv(), sheet).kind == "intensities"


def test_sites_may_share_their_protein(read):
    frame = (counts(400, TISSUES, "PEPTIDE{}K") * 100.5).rename({"PEPTIDE1K": "PEPTIDE0K"})
    frame.insert(0, "Accession", [f"Q9B{n // 3:03}" for n in range(400)])
    data = read(frame.rename_axis("Modified").to_csv())
    assert (list(data.samples), data.features[2]) == (TISSUES, "PEPTIDE2K")


def test_a_column_of_zeros_is_a_failed_sample_only_beside_the_others(read):
    assert len(read(counts().assign(blank=0).to_csv()).samples) == 7
    assert len(read(counts().assign(note="x", matched=0).to_csv()).samples) == 6


def test_a_shuffled_order_of_runs_is_metadata(read):
    order = np.random.default_rng(0).permutation(20) + 1
    assert list(read(water().assign(analysis_order=order).to_csv()).metadata) == ["analysis_order"]


@pytest.mark.parametrize("quantities", [["Area"], ["RT", "Area", "FWHM"]])
def test_one_quantity_of_each_compound_is_read(read, quantities):
    areas = counts(12, list("uvwxyz"), "run {}") + 0.5
    parts = {
        (it, name): areas[it] / len(name) ** (name != "Area") for it in areas for name in quantities
    }
    assert_allclose(read(pd.DataFrame(parts).rename_axis(None).to_csv()).values, areas)


def test_the_sheet_with_the_most_numbers_is_read(read, tmp_path):
    with pd.ExcelWriter(tmp_path / "study.xlsx") as book:
        pd.DataFrame("text", water().index, range(9)).add_prefix("n").to_excel(book, sheet_name="a")
        water().to_excel(book, sheet_name="b")
    assert_allclose(read(tmp_path / "study.xlsx").values, water())


def test_tables_side_by_side_are_asked_about(read, refusal):
    text = pd.concat([water().reset_index()] * 2, axis=1).to_csv(index=False)
    assert "several tables side by side" in refusal(text)
    assert len(read(text, samples="rows").features) == 8


def test_a_test_of_each_sample_ends_its_profile(read):
    frame = (counts(22, name="cells {}x").T / 7).assign(**{"P-value": 0.01, "RMSE": 0.7})
    assert list(read(frame.to_csv()).metadata) == ["P-value", "RMSE"]


def test_numbers_among_the_text_before_a_profile_describe_the_samples(read):
    profile = pd.DataFrame(np.random.default_rng(0).gamma(9, size=(20, 50))).add_prefix("M")
    about = water().reset_index()[["well", "p"]].assign(tissue=["tumour", "normal"] * 10)
    assert list(read(about.join(profile).to_csv()).metadata) == ["p", "tissue"]
    assert "p" in read(about.join(profile.iloc[:, :20]).to_csv()).features


def test_features_that_go_by_numbers_are_labelled_by_any_names(read):
    frame = counts(30, name="7{:02}1", corner="gene_id").assign(Stoff=[f"s{n}x" for n in range(30)])
    assert read(frame.to_csv()).feature_labels["7031"] == "s3x"
    assert not read(frame.to_csv(), exclude=("Stoff",)).feature_labels


@pytest.mark.parametrize(
    "levels",
    [
        ["1935-", "1940-", "1945-", "1950-"],
        ["0", "0", "0", "Camelot", "Freeman"],
        ["NP", "nP", "Np", "np"],
    ],
)
def test_levels_that_look_like_faults(read, levels):
    column = levels * (20 // len(levels))
    assert list(read(water().assign(kind=column).to_csv()).metadata["kind"]) == column


def test_a_column_a_thousandfold_off_is_no_sample(read):
    frame = counts() * 1e5 + 0.5
    assert list(read(frame.assign(emPAI=frame["ctl_1"] ** 0.1).to_csv()).samples) == RUNS


def test_a_table_with_a_row_a_gene_is_never_long(read):
    frame = (counts() / 7).add_prefix("area ")
    frame = frame.assign(markers=list("abcde") * 40, run_id=np.repeat(range(10), 20))
    assert len(read(frame.to_csv()).features) == 200


def test_intensities_rounded_to_a_few_digits_are_no_counts(read):
    assert (
        read((counts() * 200 + 60.5).map(lambda it: float(f"{it:.4g}")).to_csv()).kind != "counts"
    )
