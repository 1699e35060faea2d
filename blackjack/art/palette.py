"""The colours that the pictures share."""

Color = tuple[int, int, int]

WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)
PAPER: Color = (255, 253, 248)
INK: Color = (22, 25, 33)
RED: Color = (208, 24, 42)
GOLD: Color = (247, 201, 84)
NAVY: Color = (32, 62, 132)

# Charts bring their own background, so one picture serves Discord's dark and light themes.
PANEL: Color = (18, 24, 32)
MUTED: Color = (176, 187, 201)


def mix(base: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
