import json

import pytest

import dtree_core as dt
from dtree_core.teach.marking import check
from dtree_core.teach.questions import questions_at
from dtree_core.teach.scheme import Scheme, mark_scheme


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "id3"},
        {"algorithm": "c45", "numeric": True, "missing": True},
        {"algorithm": "cart", "numeric": True},
        {"task": "regression", "numeric": True},
        {"task": "regression", "missing": True},
    ],
)
def test_a_scheme_read_back_marks_as_practice_does(options):
    (exercise,) = dt.worksheet(seed=3, **options).exercises
    for question in (each for here in exercise.nodes for each in questions_at(here)):
        scheme = Scheme.from_dict(json.loads(json.dumps(mark_scheme(question).to_dict())))
        assert scheme.right
        if scheme.is_choice:
            answers = question.choices
        elif question.asked == "cut":
            values = question.candidate.column.values
            answers = [str(value + half) for value in values for half in (0, 0.5)]
        else:
            answers = [f"{question.value:.2f}", f"{question.value:.3f}", "-77", "many"]
            answers += [f"{each.value:.4f}" for each in scheme.answers if each.tolerance > 1e-4]
        for answer in answers:
            ours, theirs = scheme.mark(answer), check(question, answer)
            assert (ours.result == "right") == (theirs.result == "right"), answer
            if ours.slips and theirs.slips:
                assert set(ours.slips) & set(theirs.slips), answer
