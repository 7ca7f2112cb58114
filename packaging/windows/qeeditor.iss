; The Inno Setup installer, for the current user. `build.py` compiles it.
; Uninstalling leaves the user's jobs and models alone.

[Setup]
AppId=qeeditor
AppName=qeeditor
AppVersion={#Version}
SourceDir=..\..
LicenseFile=LICENSE
SetupIconFile=build\qeeditor\qeeditor.ico
DefaultDirName={autopf}\qeeditor
UninstallDisplayIcon={app}\qeeditor.exe
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
DisableProgramGroupPage=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\qeeditor\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\qeeditor"; Filename: "{app}\qeeditor.exe"

[Run]
Filename: "{app}\qeeditor.exe"; Description: "{cm:LaunchProgram,qeeditor}"; Flags: nowait postinstall skipifsilent

[Registry]
Root: HKA; Subkey: "Software\Classes\qeeditor.job"; ValueType: string; ValueData: "Bilingual file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\qeeditor.job\DefaultIcon"; ValueType: string; ValueData: "{app}\qeeditor.exe,0"
Root: HKA; Subkey: "Software\Classes\qeeditor.job\shell\open\command"; ValueType: string; ValueData: """{app}\qeeditor.exe"" ""%1"""
#include "..\..\build\open-with.iss"
