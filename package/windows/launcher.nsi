; abbina.exe: starts the desk with no console window, and speaks when Python itself can't.
; It installs nothing and never touches the registry.

!include common.nsh
!include FileFunc.nsh

Icon "${BUILD}/abbina.ico"
Caption "abbina"
SilentInstall silent

!ifdef PORTABLE
  !define DATA "$EXEDIR\data"
  !define OPTIONS '--portable "$EXEDIR\."' ; a backslash at the end would swallow the quote
!else
  !define DATA "$LOCALAPPDATA\abbina"
  !define OPTIONS ""
!endif
!define EXPLAINED 2
!define ENDED_BY_SHUTDOWN 1073807364

LoadLanguageFile "${NSISDIR}/Contrib/Language files/English.nlf"
LoadLanguageFile "${NSISDIR}/Contrib/Language files/Italian.nlf"
!insertmacro Words Incomplete \
  "abbina's files aren't beside abbina.exe. If it is still in the zip, right-click the zip, choose Extract All, and start abbina from the new folder. Otherwise install it again." \
  "I file di abbina non sono accanto ad abbina.exe. Se è ancora dentro lo zip, fai clic destro sullo zip, scegli Estrai tutto e avvia abbina dalla nuova cartella. Altrimenti reinstallalo."
!insertmacro Words Stopped \
  "abbina has stopped unexpectedly (code $2). What was saved is safe. Start it again, and if it stops again, install it again. It needs Windows 10 or later.$\n$\nThe log is ${DATA}\abbina.log" \
  "abbina si è interrotto in modo imprevisto (codice $2). Ciò che era salvato è al sicuro. Avvialo di nuovo e, se si interrompe ancora, reinstallalo. Serve Windows 10 o successivo.$\n$\nIl registro è ${DATA}\abbina.log"

Section
  ${IfNot} ${FileExists} "$EXEDIR\program\pythonw.exe"
    MessageBox MB_ICONEXCLAMATION "$(Incomplete)"
    SetErrorLevel ${EXPLAINED}
    Quit
  ${EndIf}
  ${GetParameters} $0
  GetFullPathName $1 .
  ; A working folder can't be deleted, nor its stick ejected, and the browser would inherit it.
  SetOutPath "$WINDIR"
  StrCpy $2 -1
  ExecWait '"$EXEDIR\program\pythonw.exe" -m abbina.cli.application ${OPTIONS} --in "$1\." $0' $2
  ${If} $2 <> 0
  ${AndIf} $2 <> ${EXPLAINED}
  ${AndIf} $2 <> ${ENDED_BY_SHUTDOWN}
    CreateDirectory "${DATA}"
    FileOpen $3 "${DATA}\abbina.log" a
    FileSeek $3 0 END
    FileWrite $3 "abbina ${VERSION}: Python ended with code $2$\r$\n"
    FileClose $3
    ${If} $0 != "--quit"
      MessageBox MB_ICONEXCLAMATION "$(Stopped)"
    ${EndIf}
  ${EndIf}
  SetErrorLevel $2
SectionEnd
