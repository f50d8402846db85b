; -*- coding: utf-8 -*-
; The Windows installer, for one user. build.py gives VERSION, OUTPUT and INSTALLER.

; Wine without its 32-bit half can run only a 64-bit installer. NSIS for Windows makes none.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SlopeLab"
!define PROJECT "Software\Classes\SlopeLab.Project"
!define SUFFIX "Software\Classes\.slopelab"
!define UNINSTALLER "$INSTDIR\Uninstall SlopeLab.exe"

Name SlopeLab
BrandingText "SlopeLab ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\SlopeLab"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!define MUI_ICON "${OUTPUT}\icons\slopelab.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${OUTPUT}\icons\panel.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCrop
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\SlopeLab.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Welcome ${LANG_ENGLISH} "This installs SlopeLab ${VERSION} for you alone, and needs no \
  administrator.$\r$\n$\r$\nIt replaces any other version. Your projects and preferences stay as they are."
LangString Welcome ${LANG_SIMPCHINESE} "即将为当前用户安装 SlopeLab ${VERSION}，无需管理员权限。\
  $\r$\n$\r$\n已安装的其他版本会被替换，你的项目和偏好设置保持不变。"
LangString CloseFirst ${LANG_ENGLISH} "SlopeLab is open. Save your work, close it, and then retry."
LangString CloseFirst ${LANG_SIMPCHINESE} "SlopeLab 正在运行。请先保存并关闭它，然后重试。"
LangString ProjectName ${LANG_ENGLISH} "SlopeLab project"
LangString ProjectName ${LANG_SIMPCHINESE} "SlopeLab 项目"

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(CloseFirst)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; By name, since the user may have saved files of their own beside the program.
!macro RemoveProgram
  !insertmacro WaitUntilClosed SlopeLab.exe
  !insertmacro WaitUntilClosed slopelab.com
  ${If} ${FileExists} "$INSTDIR\SlopeLab.pkg"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\SlopeLab.exe"
    Delete "$INSTDIR\slopelab.com"
    Delete "$INSTDIR\LICENCES.txt"
    Delete "$INSTDIR\SlopeLab.pkg"
  ${EndIf}
!macroend

; NSIS cuts long strings short, so a PATH that it could not write back whole is left as it is.
!macro EditPath wanted
  StrCpy $1 0
  ${Do}
    EnumRegValue $2 HKCU Environment $1
    IntOp $1 $1 + 1
    ${IfThen} $2 == "Path" ${|} ${Break} ${|}
  ${LoopUntil} $2 == ""
  ClearErrors
  ReadRegStr $0 HKCU Environment Path
  StrLen $1 ";$0;$INSTDIR;"
  IntOp $1 $1 + 1
  ${If} $2 == ""
  ${OrIfNot} ${Errors}
    ${If} $1 < ${NSIS_MAX_STRLEN}
      ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
      StrCpy $0 $0 -1 1
      !if ${wanted} == add
        StrCpy $1 ";$0" 1 -1
        ${If} $1 == ";"
          StrCpy $0 "$0$INSTDIR;"
        ${Else}
          StrCpy $0 "$0;$INSTDIR"
        ${EndIf}
      !endif
      WriteRegExpandStr HKCU Environment Path $0
      SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    ${EndIf}
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File "${OUTPUT}\SlopeLab\SlopeLab.pkg" ; first, since it marks the folder as SlopeLab's
  File /r /x SlopeLab.pkg "${OUTPUT}\SlopeLab\*"
  WriteUninstaller "${UNINSTALLER}"
  !insertmacro EditPath add

  SetOutPath $DOCUMENTS ; the shortcut's working folder
  CreateShortcut "$SMPROGRAMS\SlopeLab.lnk" "$INSTDIR\SlopeLab.exe"

  WriteRegStr HKCU "${SUFFIX}" "" SlopeLab.Project
  WriteRegStr HKCU "${PROJECT}" "" "$(ProjectName)"
  WriteRegStr HKCU "${PROJECT}\DefaultIcon" "" "$INSTDIR\SlopeLab.exe,0"
  WriteRegStr HKCU "${PROJECT}\shell\open\command" "" '"$INSTDIR\SlopeLab.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${LISTING}" DisplayName SlopeLab
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\SlopeLab.exe,0"
  WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${UNINSTALLER}"
  RMDir $INSTDIR ; only if it is empty
  !insertmacro EditPath remove
  Delete "$SMPROGRAMS\SlopeLab.lnk"
  DeleteRegKey HKCU "${SUFFIX}"
  DeleteRegKey HKCU "${PROJECT}"
  DeleteRegKey HKCU "${LISTING}"
  ${RefreshShellIcons}
SectionEnd
