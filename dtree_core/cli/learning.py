"""The arguments that choose an algorithm and its options, shared by every command."""

import argparse
from collections.abc import Collection
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from dtree_core.cli.source import second_table
from dtree_core.options import CHOICES, PRESETS, WHOLE_NUMBERS, Options, options_for, spelt
from dtree_core.text.titles import option_help

if TYPE_CHECKING:
    from dtree_core.data.source import Source
    from dtree_core.model import Model


def add_learning_arguments(parser: argparse.ArgumentParser, algorithm: str = "c45") -> None:
    add = parser.add_argument_group("the algorithm and changes to it").add_argument
    add("--algorithm", **one_of(PRESETS), default=algorithm, help=f"default: {algorithm}")
    for field in fields(Options):
        name, details = field.name, dict[str, Any](help=option_help(field.name))
        if name in CHOICES:
            details.update(one_of(CHOICES[name]))
        elif field.type is bool:
            details["action"] = argparse.BooleanOptionalAction
        elif name == "validation":
            details.update(metavar="SHARE|FILE", help=f"{details['help']} Or a file of such rows.")
        else:
            details.update(type=int if name in WHOLE_NUMBERS else float, metavar="N")
        add("--" + name.replace("_", "-"), **details)


def one_of(choices: Collection[str]) -> dict[str, Any]:
    """For an argument whose choices may be spelt as in the books: C4.5, entropy."""
    return {"choices": choices, "type": lambda text: spelt(text, choices)}


def options_from(args: argparse.Namespace, source: "Source") -> dict[str, Any]:
    """The options that were given, as `fit` takes them."""
    given = {field.name: getattr(args, field.name) for field in fields(Options)}
    validation = given.pop("validation")
    options = {name: value for name, value in given.items() if value is not None}
    if validation is not None:
        try:
            options["validation"] = float(validation)
        except ValueError:
            options["validation"] = second_table(validation, source, args)
    elif options_for(args.algorithm, **options).needs_validation:
        options["validation"] = source.validation
    return options


def model_from(args: argparse.Namespace, source: "Source") -> "Model":
    from dtree_core.model import fit_as_told

    options = options_from(args, source)
    return fit_as_told(source.frame, source.target, args.algorithm, source.ignore, **options)
