"""The situations that exercise tables are about."""

from typing import NamedTuple

from dtree_core.base.i18n import N_


class Attribute(NamedTuple):
    name: str
    # From the value that speaks most for No to the one that speaks most for Yes. Every planned
    # tree respects this order, which is what makes its table believable.
    values: tuple[str, ...] | range

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.values, range)


class Story(NamedTuple):
    title: str
    setting: str
    target: str
    categorical: tuple[Attribute, ...]
    numeric: Attribute  # takes the last categorical column's place, on request
    amount: str  # the target in regression: from 1 to 20, and higher where Yes is likelier
    amount_setting: str


NO_YES = (N_("No"), N_("Yes"))
LOW_HIGH = (N_("Low"), N_("Medium"), N_("High"))

STORIES = {
    "cycling": Story(
        N_("Cycling to work"),
        N_("A commuter noted what each morning was like, and whether she cycled to work."),
        N_("Cycled"),
        (
            Attribute(N_("Sky"), (N_("Rainy"), N_("Cloudy"), N_("Sunny"))),
            Attribute(N_("Wind"), (N_("Strong"), N_("Gentle"), N_("Calm"))),
            Attribute(N_("Luggage"), (N_("Heavy"), N_("Light"))),
            Attribute(N_("Slept well"), NO_YES),
        ),
        Attribute(N_("Temperature"), range(2, 20, 2)),
        N_("Km cycled"),
        N_("A commuter noted what each morning was like, and how far she cycled that day."),
    ),
    "exam": Story(
        N_("Passing the exam"),
        N_("A tutor looked back at how last year's students worked, and at who passed."),
        N_("Passed"),
        (
            Attribute(N_("Attendance"), LOW_HIGH),
            Attribute(N_("Homework"), (N_("Skipped"), N_("Partial"), N_("Complete"))),
            Attribute(N_("Study group"), NO_YES),
            Attribute(N_("Mock exam"), (N_("Missed"), N_("Taken"))),
        ),
        Attribute(N_("Revision hours"), range(4, 40, 4)),
        N_("Mark out of 20"),
        N_("A tutor looked back at how last year's students worked, and at their marks."),
    ),
    "loan": Story(
        N_("Granting a loan"),
        N_("A small bank wants to write down the rule behind its recent decisions on loans."),
        N_("Granted"),
        (
            Attribute(N_("Income"), LOW_HIGH),
            Attribute(N_("Credit record"), (N_("Poor"), N_("Fair"), N_("Good"))),
            Attribute(N_("Guarantor"), NO_YES),
            Attribute(N_("Job"), (N_("Temporary"), N_("Permanent"))),
        ),
        Attribute(N_("Years in work"), range(1, 10)),
        N_("Thousands lent"),
        N_("A small bank wants to write down the rule behind the size of its recent loans."),
    ),
    "seedlings": Story(
        N_("Tomato seedlings"),
        N_("A gardener planted out tomato seedlings in spring, and noted which bore fruit."),
        N_("Bore fruit"),
        (
            Attribute(N_("Sunlight"), (N_("Shade"), N_("Half sun"), N_("Full sun"))),
            Attribute(N_("Soil"), (N_("Clay"), N_("Sand"), N_("Loam"))),
            Attribute(N_("Watering"), (N_("Irregular"), N_("Regular"))),
            Attribute(N_("Fed"), NO_YES),
        ),
        Attribute(N_("Height in cm"), range(6, 24, 2)),
        N_("Tomatoes picked"),
        N_("A gardener planted out tomato seedlings in spring, and counted the fruit of each."),
    ),
    "flat": Story(
        N_("Looking for a flat"),
        N_("A student went through the adverts for flats, and asked to see some of them."),
        N_("Viewed"),
        (
            Attribute(N_("Rent"), LOW_HIGH[::-1]),
            Attribute(N_("Room"), (N_("Small"), N_("Medium"), N_("Large"))),
            Attribute(N_("Street"), (N_("Noisy"), N_("Quiet"))),
            Attribute(N_("Furnished"), NO_YES),
        ),
        Attribute(N_("Minutes away"), range(45, 0, -5)),
        N_("Score out of 20"),
        N_("A student went through the adverts for flats, and gave each a score."),
    ),
    "parcels": Story(
        N_("Parcels on time"),
        N_("A courier firm wants to know in advance which parcels will arrive on time."),
        N_("On time"),
        (
            Attribute(N_("Weather"), (N_("Snowy"), N_("Rainy"), N_("Sunny"))),
            Attribute(N_("Traffic"), (N_("Jammed"), N_("Busy"), N_("Flowing"))),
            Attribute(N_("Service"), (N_("Standard"), N_("Express"))),
            Attribute(N_("Address"), (N_("Rural"), N_("Urban"))),
        ),
        Attribute(N_("Distance in km"), range(90, 0, -10)),
        N_("On time, of 20"),
        N_("A courier firm counted how many of each van's 20 parcels arrived on time."),
    ),
}
