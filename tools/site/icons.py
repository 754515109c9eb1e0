"""The home-screen icon: a green tile with a 5. It is drawn here, so that no image is committed."""

from __future__ import annotations

import io

from PIL import Image, ImageDraw, ImageFont

GREEN = "#2fa84f"
_DRAWN_SIZE = 1024


def icon(size: int) -> bytes:
    """The tile stays within the middle four fifths, which is all that a phone's mask keeps."""
    image = Image.new("RGB", (_DRAWN_SIZE, _DRAWN_SIZE), GREEN)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((282, 202, 742, 822), radius=80, fill="white")
    font = ImageFont.load_default(460)
    pen.text((512, 460), "5", GREEN, font, anchor="mm", stroke_width=16, stroke_fill=GREEN)
    for x in (422, 512, 602):
        pen.circle((x, 725), 30, GREEN)
    png = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()
