; Installs for one user, with no administrator. bundler/windows.py defines every name that is not defined here.
; The library is in another folder, and nothing below touches it.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define CLASS "${NAME}.Library"

Name "${NAME}"
OutFile "${SETUP}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${NUMBERS}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WELCOME}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_WELCOMEPAGE_TITLE "${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "${SUMMARY}.$\r$\n$\r$\nIt is installed for you alone, and needs no administrator. \
    If you have an older version, this one takes its place, and your characters and battles stay as they are."
!define MUI_FINISHPAGE_TITLE "${NAME} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME} now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your characters and battles are kept, \
    and will be there if you install it again."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Qt needs Windows 10 version 1809, which is build 17763. On ARM, x64 programs run from Windows 11, build 22000.
Function .onInit
    ${If} ${IsNativeAMD64}
    ${AndIf} ${AtLeastWin10}
    ${AndIf} ${AtLeastBuild} 17763
        Return
    ${ElseIf} ${IsNativeARM64}
    ${AndIf} ${AtLeastBuild} 22000
        Return
    ${EndIf}
    MessageBox MB_OK|MB_ICONSTOP "${NAME} needs 64-bit Windows 10 (version 1809 or later) or Windows 11. \
        On an ARM computer it needs Windows 11. Nothing was installed." /SD IDOK
    SetErrorLevel ${UNSUPPORTED}
    Quit
FunctionEnd

; A running program cannot be opened for writing. One that is just closing is given a few seconds.
!macro WaitUntilClosed file
    StrCpy $1 0
    ${DoWhile} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        IntOp $1 $1 + 1
        ${If} $1 < 8
            Sleep 500
        ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${IN_USE}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what is ours, since the folder may hold the user's own files too.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\${COMMAND_LINE}.exe"
    RMDir /r "$INSTDIR\${RUNTIME}"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\${COMMAND_LINE}.exe"
    Delete "$INSTDIR\${LICENCES}"
    Delete "${UNINSTALLER}"
!macroend

!macro TellExplorerOfFileKinds
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "${UNINSTALLER}"
    CreateShortcut "${SHORTCUT}" "${PROGRAM}" "" "" "" SW_SHOWNORMAL "" "${SUMMARY}"

    WriteRegStr HKCU "Software\Classes\.${ENDING}" "" "${CLASS}"
    WriteRegStr HKCU "Software\Classes\${CLASS}" "" "${KIND}"
    WriteRegStr HKCU "Software\Classes\${CLASS}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "Software\Classes\${CLASS}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro TellExplorerOfFileKinds

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon '"${PROGRAM}",0'
    WriteRegStr HKCU "${LISTING}" Publisher "${NAME}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"

    ReadRegStr $0 HKCU "Software\Classes\.${ENDING}" ""
    ${If} $0 == "${CLASS}"
        DeleteRegKey HKCU "Software\Classes\.${ENDING}"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${CLASS}"
    !insertmacro TellExplorerOfFileKinds
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
