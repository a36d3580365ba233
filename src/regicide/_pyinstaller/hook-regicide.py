from PyInstaller.utils.hooks import collect_data_files

# The languages, the expert's weights and the schema.
datas = collect_data_files("regicide")
# The cache of compiled code reads these as files, so their source is packed too.
module_collection_mode = dict.fromkeys(
    ["regicide._kernel", "numba._version", "numba.misc.appdirs"], "pyz+py"
)
