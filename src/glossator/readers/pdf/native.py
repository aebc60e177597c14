"""The PDFium functions that are called for every character or object.

They take and return plain addresses, which costs a fraction of what pypdfium2's typed pointers do.
"""

import ctypes
from ctypes import c_int, c_size_t, c_uint, c_ulong, c_void_p
from typing import Any

import pypdfium2.raw as raw


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def slots(array: Any) -> list[int]:
    """The address of each item, for a function that fills them in."""
    step = ctypes.sizeof(array) // len(array)
    return [ctypes.addressof(array) + step * index for index in range(len(array))]


def _bind(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


_P = c_void_p

character = _bind(raw.FPDFText_GetUnicode, c_uint, _P, c_int)
character_object = _bind(raw.FPDFText_GetTextObject, _P, _P, c_int)
character_matrix = _bind(raw.FPDFText_GetMatrix, c_int, _P, c_int, _P)
character_origin = _bind(raw.FPDFText_GetCharOrigin, c_int, _P, c_int, _P, _P)
character_cell = _bind(raw.FPDFText_GetLooseCharBox, c_int, _P, c_int, _P)
character_ink = _bind(raw.FPDFText_GetCharBox, c_int, _P, c_int, _P, _P, _P, _P)
character_size = _bind(raw.FPDFText_GetFontSize, ctypes.c_double, _P, c_int)
page_object = _bind(raw.FPDFPage_GetObject, _P, _P, c_int)
form_size = _bind(raw.FPDFFormObj_CountObjects, c_int, _P)
form_object = _bind(raw.FPDFFormObj_GetObject, _P, _P, c_ulong)
object_type = _bind(raw.FPDFPageObj_GetType, c_int, _P)
object_bounds = _bind(raw.FPDFPageObj_GetBounds, c_int, _P, _P, _P, _P, _P)
object_matrix = _bind(raw.FPDFPageObj_GetMatrix, c_int, _P, _P)
object_transform = _bind(raw.FPDFPageObj_Transform, None, _P, *[ctypes.c_double] * 6)
object_mode = _bind(raw.FPDFTextObj_GetTextRenderMode, c_int, _P)
object_set_mode = _bind(raw.FPDFTextObj_SetTextRenderMode, c_int, _P, c_int)
object_font = _bind(raw.FPDFTextObj_GetFont, _P, _P)
font_name = _bind(raw.FPDFFont_GetBaseFontName, c_size_t, _P, _P, c_size_t)
font_flags = _bind(raw.FPDFFont_GetFlags, c_int, _P)
