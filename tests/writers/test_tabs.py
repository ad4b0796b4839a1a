"""Tabsets in a browser."""

from sources import qmd


def test_one_tab_shows_and_a_link_reaches_the_others(project, browse):
    tabs = "::: panel-tabset\n## First\nAaa\n## Second\n$$x$$ {#eq-x}\n:::"
    project.build(qmd(project, "# One\n", tabs, "See @eq-x."))
    page = browse(project.site, "index")
    first, equation = page.get_by_text("Aaa"), page.locator(".equation")
    assert first.is_visible() and not equation.is_visible()
    page.get_by_role("link", name="Equation").click()
    equation.wait_for()
    assert not first.is_visible()
    page.get_by_role("button", name="First").click()
    assert first.is_visible() and not equation.is_visible()
