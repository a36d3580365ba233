"""JSON data, files and share codes. cattrs and json are imported only when first needed."""

from regicide._storage.codes import from_code, to_code
from regicide._storage.data import from_dict, to_dict
from regicide._storage.files import load, save

__all__ = ["from_code", "from_dict", "load", "save", "to_code", "to_dict"]
