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
ACCENT = "#7C5CE6"  # "the thing we are talking about"; also the theme's primary colour
MUTED = "#8A909C"  # edges, rivals and whatever is not allowed
INK = "#1F2430"  # text and background of pictures that are saved to a file
PAPER = "#FFFFFF"


def class_colour(index: int) -> str:
    return CLASS_COLOURS[index % len(CLASS_COLOURS)]


def translucent(colour: str, opacity: float) -> str:
    """
    >>> translucent("#0072B2", 0.2)
    'rgba(0,114,178,0.2)'
    """
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:g})"
