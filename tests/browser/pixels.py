"""Comparing two pictures, allowing for how each smooths its edges."""

import io

from PIL import Image, ImageChops, ImageFilter


def image(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def difference(a, b, blur=2):
    """The most that any colour differs at any place, from 0 to 255, once both are blurred a little."""
    assert a.size == b.size
    a, b = (each.filter(ImageFilter.BoxBlur(blur)) for each in (a, b))
    return max(most for _, most in ImageChops.difference(a, b).getextrema())
