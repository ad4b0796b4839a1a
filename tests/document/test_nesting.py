"""What is too deep or too large is refused with its file and line."""

import pytest

from eigenreport.model.errors import ReportError
from eigenreport.writers.pdf.jobs import print_jobs
from prose import article_of, book_of


def nested(opening, closing, depth=300):
    return f"{opening * depth}x{closing * depth}"


TOO_MUCH = {
    "lists": (nested("- ", ""), "too deeply"),
    "quotes": (nested("> ", ""), "too deeply"),
    "emphasis": (nested("*a ", " a*"), "too deeply"),
    "spans": (nested("[", "]{.a}", 50), "too deeply"),
    "HTML": (nested("<div>", "</div>"), "too deeply for the PDF"),
    "tags": (nested("{% if 1 %}", "{% endif %}"), "too deeply"),
    "loops": (nested("{% for a in [] %}", "{% endfor %}", 21), "too deeply"),
    "brackets": ("{{ " + nested("(", ")") + " }}", "too deeply"),
    "includes": ('{% include "one.md" %}', "without end"),
    "text": ('{{ "a" * 30000000 }}', "20,000,000 characters"),
    "groups": ("$" + nested("\\sqrt{ ", "} ").strip() + "$", "too deeply"),
    "macros": (r"$\def\a#1{#1#1#1#1} " + nested(r"\a{ ", "} ", 12).strip() + "$", "macro"),
    "lengths": (r"$\left(\rule{1em}{99999999em}\right)$", "above 999"),
}


@pytest.mark.parametrize(("prose", "cause"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_too_much_is_refused_with_its_line(project, prose, cause):
    with pytest.raises(ReportError, match=rf"^templates/one\.md:3: .*{cause}"):
        print_jobs(book_of(project, f"# One\n\n{prose}\n\n{{{{ 1 + 1 }}}}\n"))


def test_boxes_are_refused_at_the_one_too_many(project):
    with pytest.raises(ReportError, match=r"one\.md:4\d: .*too deeply"):
        book_of(project, nested("::: note\n", "\n:::"))


def test_abbreviations_that_double_each_other_are_refused(project):
    doublings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(40))
    project.write("works.bib", f'% Mine\n\n@string{{s0 = "xx"}}\n{doublings}')
    with pytest.raises(ReportError, match=r"works\.bib:16: the @string 's13' is longer"):
        book_of(project, "@a", settings='bibliography = "works.bib"')


def test_a_long_chain_of_a_solutions_footnotes_is_withheld(project):
    chain = "".join(f"[^{n}]: Secret.[^{n + 1}]\n\n" for n in range(1100))
    book = book_of(project, f"::: solution\n[^0]\n:::\n\n{chain}[^1100]: Secret.")
    assert "Secret" not in article_of(book)


def test_many_sections_of_one_name_keep_short_names_of_their_own(project):
    names = [one.name for one in book_of(project, "## A\n\n" * 100).pages[1].sections[1:]]
    assert names[:2] == ["a", "a-again"]
    assert len(set(names)) == 100
    assert max(map(len, names)) < 20
