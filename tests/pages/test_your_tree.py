from pathlib import Path

import pytest

from dtree_core.analysis.checking.examples import EXAMPLES
from pages.common.visitor import notes
from pages.common.visitor.store import MOST_TREES, Visitor

STUMP = "{'Outlook': {'Sunny': 'No', 'Overcast': 'Yes', 'Rain': 'Yes'}}"
WRONG_LEAF = STUMP.replace("'No'", "'Yes'")


def text(app):
    assert not app.exception, app.exception[0].stack_trace
    return "\n".join(element.proto.body for element in app.get("html"))


def paste(app, tree):
    app.text_area[0].set_value(tree)
    return next(b for b in app.button if b.label == "Check my tree").click().run()


@pytest.fixture
def yours(open_page):
    def yours(dataset="play_tennis", **link):
        return open_page("compare", view="yours", dataset=dataset, **link)

    return yours


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("slip", "Your tree is ID3 but for a slip: branches not weighted."),
        ("tie", "Your tree is ID3, with no branch for an absent value and 2 ties."),
        ("sklearn", "Your tree is CART by entropy on one-hot columns."),
        ("weka", "Your tree is C4.5."),
    ],
)
def test_an_example_takes_one_click(yours, name, headline):
    app = yours("lenses").pills(key="example-en").set_value(name).run()
    assert headline in text(app)
    assert app.query_params == {"dataset": EXAMPLES[name].dataset, "view": "yours", "tree": name}
    app.selectbox(key="dataset-en").set_value("fish").run()
    assert app.query_params == {"dataset": "fish", "view": "yours"}


def test_wekas_example_is_what_weka_printed():
    printed = Path(__file__).parents[1] / "parity/weka_printed/labor.j48.txt"
    assert EXAMPLES["weka"].text() in printed.read_text("utf-8")


def test_findings_are_stepped_through_with_their_numbers(yours):
    app = yours("restaurant", tree="slip")
    assert all(x in text(app) for x in ("tests Fri. ID3 tests Hun", "0.252", "0.433", "0.109"))
    app.button(key="chevron_right").click().run()
    assert "No row here has this value" in text(app)
    assert app.query_params["finding"] == "1"


def test_options_are_applied_in_one_click(yours):
    app = paste(yours(), STUMP)
    assert "with a depth limit of 1" in text(app)
    assert "Maximum depth 1" in text(app)
    assert "ID3 grows with these options" in text(app.button(key="apply").click().run())
    assert app.query_params["left_max_depth"] == "1"

    app = yours("labor", tree="weka").button(key="apply-all").click().run()
    assert "exactly what C4.5 grows." in text(app)


def test_a_pasted_tree_is_in_no_link(yours, open_page):
    app = paste(yours(), WRONG_LEAF)
    link = dict(app.query_params)
    assert "a leaf that is not the majority" in text(app)
    assert "not here" in open_page("compare", **link).toast[0].value

    app.button(key="explore").click().run()
    assert "your tree" in text(app).lower()
    assert app.query_params["dataset"].startswith("own-")
    assert "Outlook" not in str([link, app.query_params])


def test_a_tree_that_does_not_fit_stays_in_the_box(yours):
    app = paste(yours(), broken := STUMP.replace("Rain", "Snow"))
    assert "no value Snow" in app.error[0].value
    assert app.text_area[0].value == broken


def test_a_regression_tree(yours):
    table = "x,z,y\n" + "".join(
        f"{x % 12},{x % 2},{x % 12 // 6 * 10 + x % 2}.5\n" for x in range(48)
    )
    app = paste(yours("file", table=table), "{'x': {'<= 5.5': 1.0, '> 5.5': 11.0}}")
    assert "Your tree is CART by squared error, with a depth limit of 1." in text(app)
    assert "exactly what CART by squared error grows" in text(
        app.button(key="apply-all").click().run()
    )


def test_several_files_give_the_class_table(yours):
    files = [("tree.txt", STUMP), ("tree.txt", WRONG_LEAF), ("<b>.txt", "{'Outlook': {")]
    app = yours()
    app.file_uploader(key="tree-files-0").set_value(
        [(name, tree.encode(), "text/plain") for name, tree in files]
    ).run()
    assert "Convention 1 · Slip 1 · Not read 1" in text(app)
    assert "&lt;b&gt;.txt" in text(app)
    app.selectbox(key="file-en").set_value(1).run()
    assert ">tree.txt (2)</b>" in text(app)
    assert "A leaf predicts the class that most" in text(app)


def test_the_browser_keeps_the_latest_pasted_trees_and_no_files():
    visitor, back = Visitor(), Visitor()
    for number in range(MOST_TREES + 5):
        visitor.keep_trees(f"{number:08}", {"": STUMP})
    visitor.keep_trees("files", {"a.txt": b"No"})
    assert len(visitor.trees) == MOST_TREES
    assert notes.restore(back, notes.written(visitor)) == []
    assert [*back.trees.items()] == [*visitor.trees.items()][:-1]


def test_an_empty_box_says_so(yours):
    assert "The box is empty" in paste(yours(), " ").toast[0].value


def test_a_wrong_leaf_is_set_against_the_majority_of_its_rows(yours):
    assert "If it stopped here, ID3 would predict No." in text(paste(yours(), WRONG_LEAF))
