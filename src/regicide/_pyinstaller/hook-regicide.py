from PyInstaller.utils.hooks import collect_data_files

# The languages, the expert's weights and the schema.
datas = collect_data_files("regicide")
# The cache of compiled code is named by a hash of the kernel's source, so that is packed too.
module_collection_mode = {"regicide._kernel": "pyz+py"}
