# GIMP looks for a plug-in's translations beside it.
translations = import('i18n').gettext('edge-relax', install_dir: plug_in_folder / 'locale', install: gimp_ui.found())
