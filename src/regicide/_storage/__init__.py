"""Values as JSON data, and games as files. cattrs is imported only when it is first needed."""

from regicide._storage.data import from_dict, to_dict
from regicide._storage.files import load, save

__all__ = ["from_dict", "load", "save", "to_dict"]
