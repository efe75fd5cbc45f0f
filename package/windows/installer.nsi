; Installs abbina for one user, with no administrator. No event is ever touched.

${COMPRESSION}
!include common.nsh
!include MUI2.nsh
!include WinVer.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\abbina"
!define KIND "abbina.event"
!define NOT_DONE 2

InstallDir "$LOCALAPPDATA\Programs\abbina"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"
BrandingText "abbina ${VERSION}"
AllowSkipFiles off

!define MUI_ICON "${BUILD}/abbina.ico"
!define MUI_UNICON "${BUILD}/abbina.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\abbina.exe"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(EventsStay)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Italian

!insertmacro Words Welcome \
  "This installs abbina ${VERSION} for you alone, in the place of any earlier version. Your events are kept in Documents\abbina, and are never touched.$\n$\nabbina is free software with no warranty. It holds python-chess, so this package comes under the GNU GPL, version 3 or later. The licences and the source code are installed with it.$\n$\nabbina is not endorsed by FIDE or the FSI." \
  "abbina ${VERSION} sarà installato solo per te, al posto di un'eventuale versione precedente. I tornei stanno in Documenti\abbina e non vengono toccati.$\n$\nabbina è software libero, senza garanzia. Contiene python-chess, perciò questo pacchetto è distribuito con licenza GNU GPL, versione 3 o successiva. Licenze e codice sorgente sono installati insieme al programma.$\n$\nabbina non è approvato né dalla FIDE né dalla FSI."
!insertmacro Words EventsStay \
  "This removes the program. Your events and rating lists stay where they are." \
  "Verrà rimosso solo il programma. I tornei e le liste Elo restano dove sono."
!insertmacro Words Running \
  "abbina is running, and will be quit now. Everything is saved already." \
  "abbina è in esecuzione e ora verrà chiuso. È già tutto salvato."
!insertmacro Words StillRunning \
  "abbina's files are still in use. Close any window where one of its commands is running, or restart the computer." \
  "I file di abbina sono ancora in uso. Chiudi le finestre in cui è in corso un suo comando, oppure riavvia il computer."
!insertmacro Words OldWindows \
  "abbina needs Windows 10 or later, and probably won't start on this computer." \
  "abbina richiede Windows 10 o successivo, e su questo computer probabilmente non partirà."
!insertmacro Words EventFile "abbina event" "Torneo di abbina"

; Sets $0 to 1 if the file can't be written, which is so while it runs.
!macro NoteIfRunning FILE
  ${If} ${FileExists} "$INSTDIR\${FILE}"
    ClearErrors
    FileOpen $1 "$INSTDIR\${FILE}" a
    ${IfThen} ${Errors} ${|} StrCpy $0 1 ${|}
    FileClose $1
  ${EndIf}
!macroend

!macro LookForDesk
  StrCpy $0 0
  !insertmacro NoteIfRunning "abbina.exe"
  !insertmacro NoteIfRunning "program\pythonw.exe"
  !insertmacro NoteIfRunning "program\python.exe"
!macroend

; Goes on only once nothing runs from the folder. Until then, nothing is changed.
!macro QuitDesk
  !insertmacro LookForDesk
  StrCmp $0 0 free
  MessageBox MB_OKCANCEL|MB_ICONINFORMATION "$(Running)" /SD IDOK IDCANCEL give_up
  again:
  ExecWait '"$INSTDIR\abbina.exe" --quit'
  ${For} $2 1 20
    Sleep 500
    !insertmacro LookForDesk
    StrCmp $0 0 free
  ${Next}
  MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY again
  give_up:
  SetErrorLevel ${NOT_DONE}
  Quit
  free:
!macroend

!macro RefreshIcons
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONEXCLAMATION "$(OldWindows)" /SD IDOK
  ${EndIf}
FunctionEnd

Section
  !insertmacro QuitDesk
  ; Only the earlier version knows its own files. With `_?=`, it runs in place and is waited for.
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  ; These come first, so that an installation that is cut short can be removed too.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${ENTRY}" "DisplayName" "abbina"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\abbina.exe"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1

  File /r "${STAGE}/*"

  SetOutPath "$INSTDIR"
  CreateShortcut "$SMPROGRAMS\abbina.lnk" "$INSTDIR\abbina.exe"
  CreateShortcut "$DESKTOP\abbina.lnk" "$INSTDIR\abbina.exe"
  WriteRegStr HKCU "Software\Classes\.abbina" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "$(EventFile)"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "$INSTDIR\abbina.exe,0"
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"$INSTDIR\abbina.exe" "%1"'
  !insertmacro RefreshIcons
SectionEnd

Section Uninstall
  !insertmacro QuitDesk
  !include "${BUILD}/removal.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\abbina.lnk"
  Delete "$DESKTOP\abbina.lnk"
  ReadRegStr $0 HKCU "Software\Classes\.abbina" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "Software\Classes\.abbina"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro RefreshIcons
  SetErrorLevel 0
SectionEnd
