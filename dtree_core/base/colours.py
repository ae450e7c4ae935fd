"""Every colour in the product. A class has one colour everywhere, and it is never the only cue."""

# Okabe and Ito's colour-blind-safe set, then four of Paul Tol's. All read on white and on black.
CLASS_COLOURS = (
    "#E69F00",
    "#0072B2",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#999933",
    "#AA4499",
    "#44AA99",
    "#DDCC77",
)
# From a low mean to a high one. It also gets lighter, so it needs no sense of colour.
SHADES = ("#2F5FB8", "#1FA090", "#F0C419")
ACCENT = "#7C5CE6"  # "the thing we are talking about"; also the theme's primary colour
MUTED = "#8A909C"  # edges, rivals and whatever is not allowed
INK = "#1F2430"  # text and background of pictures that are saved to a file
PAPER = "#FFFFFF"


def class_colour(index: int) -> str:
    return CLASS_COLOURS[index % len(CLASS_COLOURS)]


def shade(place: float) -> str:
    """
    >>> shade(0), shade(0.25), shade(1)
    ('#2F5FB8', '#2780A4', '#F0C419')
    """
    place *= len(SHADES) - 1
    at = min(int(place), len(SHADES) - 2)
    pairs = zip(bytes.fromhex(SHADES[at][1:]), bytes.fromhex(SHADES[at + 1][1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * (place - at)) for a, b in pairs).hex().upper()


def translucent(colour: str, opacity: float) -> str:
    """
    >>> translucent("#0072B2", 0.2)
    'rgba(0,114,178,0.2)'
    """
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:g})"
