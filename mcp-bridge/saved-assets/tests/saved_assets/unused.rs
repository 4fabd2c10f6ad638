use unitymcp_saved_assets::Kind;

use crate::project::*;

const BUILD: &str = "ProjectSettings/EditorBuildSettings.asset";

fn using(assets: &[u32]) -> String {
    let fields: String = assets.iter().map(|&asset| format!("- {}\n", external(1, asset))).collect();
    file(&[document(114, 11400000, "MonoBehaviour", &format!("uses:\n{fields}"))])
}

/// The build has one scene, which uses the asset with number 2.
fn built() -> Project {
    let project = Project::empty();
    let scenes = format!("m_Scenes:\n- enabled: 1\n  path: Assets/Main.unity\n  guid: {}", guid(1));
    project.write(BUILD, file(&[document(1045, 1, "EditorBuildSettings", &scenes)]));
    project.asset("Assets/Main.unity", 1, using(&[2]));
    project
}

fn unused(project: &Project) -> Vec<String> {
    let findings = project.saved.unused_assets(&project.root(), None).unwrap().result;
    assert!(findings.iter().all(|finding| finding.kind == Kind::Unused), "{findings:?}");
    findings.into_iter().map(|finding| finding.file).collect()
}

#[test]
fn lists_what_the_build_does_not_reach_largest_first() {
    let project = built();
    project.asset("Assets/Hero.prefab", 2, using(&[3]));
    project.asset("Assets/Hero.mat", 3, using(&[2, 4]));
    project.asset("Assets/Hero.png", 4, "\0");
    project.asset("Assets/Old/Test.unity", 5, using(&[6, 4]));
    project.asset("Assets/Old/空.png", 6, vec![0; 2_500_000]);
    project.asset("Assets/Song.wav", 7, LFS_POINTER.replace("size 1", "size 40000"));
    for (number, never_listed) in (10..).zip(["A.cs", "A.dll", "A.json", "Samples~/A.png", "A.spriteatlas"]) {
        project.asset(&format!("Assets/{never_listed}"), number, "");
    }
    let answer = project.saved.unused_assets(&project.root(), None).unwrap();
    let rows: Vec<_> = answer.result.iter().map(|row| format!("{}: {}", row.file, row.message)).collect();
    assert_eq!(rows[..2], ["Assets/Old/空.png: 2.5 MB, used only by unused assets", "Assets/Song.wav: 40 KB"]);
    assert!(rows.len() == 3 && rows[2].starts_with("Assets/Old/Test.unity") && answer.note.contains("3 unused"));
    assert_eq!(project.saved.unused_assets(&project.root(), Some("Assets/Old")).unwrap().result.len(), 2);

    // With no scene left in the list, or with an SDK that ignores it, any scene may be the one that is built.
    project.write("Packages/vpm-manifest.json", "{}");
    assert_eq!(unused(&project), ["Assets/Song.wav"]);
    project.remove("Packages/vpm-manifest.json");
    project.remove("Assets/Main.unity");
    project.asset("Assets/Resources/Hero.asset", 8, using(&[2]));
    assert_eq!(unused(&project), ["Assets/Song.wav"]);
}

#[test]
fn every_other_way_of_being_used_counts() {
    const WOOD: &str = "Assets/Art/Wood Floor.png";
    let (wood, art) = (guid(3), guid(4));
    let swapped = (0..16).map(|at| u8::from_str_radix(&wood[2 * at..2 * at + 2], 16).unwrap().rotate_left(4));
    let binary: Vec<u8> = [0, 0].into_iter().chain(swapped).chain([3, 0, 0, 0, 0]).collect();
    let saved = |fields: String| file(&[document(114, 1, "MonoBehaviour", &fields)]).into_bytes();
    for (path, content) in [
        ("Assets/Resources/A.prefab", using(&[3]).into_bytes()),
        ("Assets/Tool/Editor/A.asset", using(&[3]).into_bytes()),
        ("Assets/XR/OpenXR Settings.asset", using(&[3]).into_bytes()),
        ("Assets/A.spriteatlas", using(&[4]).into_bytes()),
        ("Assets/AddressableAssetsData/Group.asset", saved(format!("m_GUID: {art}"))),
        ("Assets/Paths.asset", saved(format!("path: {WOOD}"))),
        ("Assets/Terrain.asset", binary),
        ("Assets/LightingData.asset", LFS_POINTER.into()),
        ("Assets/Room.fbx", b"\0S\x20\0\0\0C:\\Art\\wood floor.tga\0".into()),
        ("Assets/Room.blend", b"\0".into()),
        ("Assets/A.cs", "\u{feff}Load(\"Wood Floor\");\r\n".into()),
        ("Assets/A.cs", r#"Load($"Assets/Art/{name}.png");"#.into()),
        ("Assets/A.cs", r#"Load(Application.dataPath + "\\Art");"#.into()),
        ("Assets/A.cs", format!("GUIDToAssetPath(\"{wood}\")").into()),
        ("Assets/A.uss", ".a { background-image: url(Art/Wood%20Floor.png); }".into()),
        ("Packages/own/A.cs", format!("Load(\"{WOOD}\");").into()),
    ] {
        let project = built();
        project.asset(WOOD, 3, "\0");
        project.write("Assets/Art.meta", format!("guid: {art}"));
        assert_eq!(unused(&project), [WOOD]);
        // The scene uses only those that are no roots by themselves.
        let is_root = path.matches('/').count() > 1 || path.ends_with(".cs") || path.ends_with("atlas");
        project.asset(path, if is_root { 9 } else { 2 }, content);
        assert_eq!(unused(&project), [""; 0], "{path}");
    }

    let project = built();
    project.asset(WOOD, 3, "\0");
    project.asset("Assets/Glow.shader", 5, "// A \"glow\"\nShader \"Game/Shine\" { Fallback \"Game/Plain\" }");
    project.asset("Assets/Simple.shader", 6, "Shader \"Game/Plain\" {}");
    assert_eq!(unused(&project).len(), 3);
    project.asset("Assets/A.cs", 7, "Shader.Find(\"Game/Shine\")");
    project.write("Assets/Art.meta", format!("guid: {art}\nDefaultImporter:\n  assetBundleName: art\n"));
    assert_eq!(unused(&project), [""; 0]);
}

#[test]
fn nothing_is_unused_while_the_build_has_a_file_that_cannot_be_read() {
    let project = built();
    project.asset("Assets/Hero.prefab", 2, LFS_POINTER);
    project.asset("Assets/Hero.png", 3, "\0");
    let answer = project.saved.unused_assets(&project.root(), None).unwrap();
    let rows: Vec<_> = answer.result.iter().map(|row| (row.kind, &*row.file)).collect();
    assert_eq!(rows, [(Kind::LfsPointer, "Assets/Hero.prefab")]);
    assert!(answer.note.contains("git lfs pull"), "{}", answer.note);
}

#[cfg(unix)]
#[test]
fn nothing_is_unused_while_a_linked_folder_could_use_it() {
    let project = built();
    project.asset("Assets/Hero.png", 3, "\0");
    project.write("Shared/Resources/Hero.prefab", using(&[3]));
    let link = |path| std::os::unix::fs::symlink(project.path("Shared"), project.path(path)).unwrap();
    link("Assets/Skipped~");
    assert_eq!(unused(&project), ["Assets/Hero.png"]);
    link("Assets/Shared");
    let answer = project.saved.unused_assets(&project.root(), None).unwrap();
    let rows: Vec<_> = answer.result.iter().map(|row| (row.kind, &*row.file)).collect();
    assert_eq!(rows, [(Kind::Unchecked, "Assets/Shared")]);
}
