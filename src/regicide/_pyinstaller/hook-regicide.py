from PyInstaller.utils.hooks import collect_data_files

# The languages, the expert's weights and the schema.
datas = collect_data_files("regicide")
# The cache of compiled code reads the kernel's source and two files of Numba's.
datas += collect_data_files("regicide._kernel", include_py_files=True, includes=["**/*.py"])
module_collection_mode = {"numba._version": "pyz+py", "numba.misc.appdirs": "pyz+py"}
