from tests.analysis.test_weights_everywhere import weighted_table


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


def test_class_weights_are_in_the_link_by_position(open_page):
    app = open_page("explore", dataset="play_tennis", class_weights="2,1", step=0)
    assert "19 rows" in shown(app)
    app.session_state["options-menu"] = True
    app.run()
    app.session_state["options-menu"] = True
    app.number_input(key="class_weights1-en").set_value(3.0).run()
    assert app.query_params["class_weights"] in ("2,3", ["2,3"]) and "37 rows" in shown(app)


def test_a_column_becomes_the_weights_on_every_page(open_page):
    frame = weighted_table(whole=False)
    table = frame.to_csv(index=False)
    app = open_page("data", table=table, part="columns")
    app.selectbox(key="weights-en").set_value("n").run()
    link = {name: "".join(value) for name, value in app.query_params.items() if name != "part"}
    assert link["roles"].endswith("-w0")
    link |= {"class_weights": "balanced", "algorithm": "id3", "pruning": "reduced_error"}
    for page in ("explore", "prune", "compare", "predict", "practice", "evaluate"):
        app = open_page(page, table=table, **link)
        assert not app.error
    assert f"of {frame['n'].sum():.2f} right" in shown(app)


def test_a_table_of_counts_is_counted_alike_on_data_and_evaluate(open_page):
    table = "x,n,y\na,30,no\na,5,yes\nb,7,no\nb,1200,yes\n"
    app = open_page("data", table=table, part="columns")
    app.selectbox(key="weights-en").set_value("n").run()
    assert "<span>37</span>" in shown(app) and "<span>1,205</span>" in shown(app)
    link = {"table": table, "roles": "".join(app.query_params["roles"])}
    assert "held out with its whole weight" in shown(open_page("evaluate", **link))
    training = shown(open_page("evaluate", method="training", **link))
    assert "Mistakes: 12" in training and "whole weight" not in training
