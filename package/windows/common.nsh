; What the launcher and the installer share. downloads.py defines the names in capitals.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
Name "abbina"
OutFile "${TARGET}"

VIProductVersion "${NUMBERS}"
VIAddVersionKey /LANG=0 "ProductName" "abbina"
VIAddVersionKey /LANG=0 "ProductVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "FileDescription" "abbina"
VIAddVersionKey /LANG=0 "LegalCopyright" "Free software: see the folder licences"

!include LogicLib.nsh

!macro Words NAME ENGLISH ITALIAN
  LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
  LangString ${NAME} ${LANG_ITALIAN} "${ITALIAN}"
!macroend
