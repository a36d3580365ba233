from regicide._language_files import add_language

__all__ = ["add_language"]
