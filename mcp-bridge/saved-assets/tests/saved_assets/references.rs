use serde_json::json;
use unitymcp_saved_assets::Direction;

use crate::game::*;
use crate::project::*;

const CALL_TARGET: &str = "onClick.m_PersistentCalls.m_Calls[0].m_Target";

#[test]
fn each_use_names_its_object_component_and_property() {
    let project = game();
    let red = [
        format!("{SCENE} | Oak | m_Materials[0]"),
        "Assets/Sword.prefab | Sword | MeshRenderer | m_Materials[0]".to_owned(),
    ];
    let absolute = project.path("Assets/Red.mat");
    let spellings = ["Assets/Red.mat", "Assets\\Red.mat.meta", "Red.mat", "red", absolute.to_str().unwrap()];
    for name in spellings.into_iter().chain([guid(RED).as_str(), &guid(RED).to_uppercase()]) {
        assert_eq!(project.used_by(name), red, "{name}");
    }
    assert_eq!(project.used_by("Blue"), ["Assets/Boss.prefab | Boss/手/Épée | MeshRenderer | m_Materials[0]"]);
    assert_eq!(project.used_by("Sword"), ["Assets/Enemy.prefab | Enemy/手/Épée | PrefabInstance | m_SourcePrefab"]);

    let blue = project.saved.find_references(&project.root(), "Blue", Direction::UsedBy).unwrap();
    assert_eq!(project.inspect("Assets/Boss.prefab", blue.result[0].place.id.as_deref())["name"], "Épée");
    assert!(blue.note.starts_with("Saved state") && blue.note.contains("Resources.Load"));
}

#[test]
fn a_script_is_found_by_class_with_the_events_that_call_it() {
    let project = game();
    let attached = "Assets/Enemy.prefab | Enemy | Health | m_Script".to_owned();
    let expected = [format!("{SCENE} | Menu | Ui | {CALL_TARGET} | Heal"), attached.clone()];
    for name in ["Health", "Game.Units.Health", "Health.cs", "Assets/Health.cs"] {
        assert_eq!(project.used_by(name), expected, "{name}");
    }
    assert_eq!(project.used_by(&guid(HEALTH)), [attached]);
    assert_eq!(project.used_by("Clicker"), [format!("{SCENE} | Menu | Ui | m_Script")]);

    project.asset("Assets/Other/Health.cs", 20, "namespace Other;\nclass Health {}");
    let refusal =
        |name| project.saved.find_references(&project.root(), name, Direction::UsedBy).unwrap_err().to_string();
    assert!(refusal("Health").contains("Assets/Health.cs, Assets/Other/Health.cs"));
    assert!(refusal("Commented").contains("Nothing in the project"));
    assert_eq!(project.used_by("Game.Units.Health"), expected);
}

#[test]
fn events_are_followed_into_other_assets_and_through_overrides() {
    let project = game();
    let button =
        [game_object(10, "Button", 0, &[12], &[]), behaviour(12, 10, BUTTON, &event(&external(22, ENEMY), "Heal"))];
    project.asset("Assets/Button.prefab", 20, file(&button));
    let (method, target) = (format!("{FIRST_CALL}.m_MethodName"), format!("{FIRST_CALL}.m_Target"));
    let renamed = instance(1, 20, 0, &[(12, &method, "Hurt")], "");
    let both = instance(2, 20, 0, &[(12, &method, "Kill"), (12, &target, &external(22, ENEMY))], "");
    let cleared = instance(3, 20, 0, &[(12, &method, "Nobody"), (12, &target, "{fileID: 0}")], "");
    let retargeted = instance(4, 20, 0, &[(12, &target, &external(22, ENEMY))], "");
    project.asset("Assets/A.unity", 21, file(&[renamed, both, cleared]));
    project.asset("Assets/B.unity", 22, file(&[retargeted]));
    let calls = [
        "Assets/A.unity | Button | Ui | onClick.m_PersistentCalls.m_Calls[0].m_MethodName | Hurt".to_owned(),
        format!("Assets/A.unity | Button | Ui | {CALL_TARGET} | Kill"),
        format!("Assets/B.unity | Button | Ui | {CALL_TARGET} | Heal"),
        format!("Assets/Button.prefab | Button | Ui | {CALL_TARGET} | Heal"),
    ];
    assert_eq!(project.used_by("Health")[..4], calls);
}

#[test]
fn uses_lists_what_an_asset_and_its_import_settings_refer_to() {
    let project = game();
    project.edit("Assets/Boss.prefab", &guid(BLUE), &guid(99));
    let boss = [
        "Assets/Enemy.prefab | Boss | PrefabInstance | m_SourcePrefab".to_owned(),
        format!("{} | Boss/手/Épée | MeshRenderer | m_Materials[0] | missing", guid(99)),
    ];
    assert_eq!(project.references("Boss", Direction::Uses), boss);
    assert_eq!(project.used_by(&guid(99)).len(), 1);
    assert_eq!(
        project.references("Red", Direction::Uses),
        ["Resources/unity_builtin_extra | Red | Material | m_Shader"]
    );

    let remap = format!("ModelImporter:\n  externalObjects:\n  - second: {}\nguid:", external(2100000, BLUE));
    project.edit("Assets/Tree.fbx.meta", "guid:", &remap);
    let property = "ModelImporter.externalObjects[0].second";
    assert_eq!(project.references("Tree", Direction::Uses), [format!("Assets/Blue.mat | {property}")]);
    assert_eq!(project.used_by("Blue"), [format!("Assets/Tree.fbx.meta | {property}")]);
}

#[test]
fn guids_in_strings_and_other_text_are_uses() {
    let project = game();
    let blue = guid(BLUE);
    project.asset("Assets/A.asset", 20, file(&[behaviour(1, 0, HEALTH, &format!("key:\n  m_AssetGUID: {blue}"))]));
    project.asset("Assets/A.uxml", 21, format!("<UXML>\n<Style src=\"a?guid={blue}&amp;type=3\"/>\n{blue}00\n"));
    project.asset("Assets/B.prefab", 22, file(&[]) + &format!("<<<<<<< HEAD\n{blue}\n"));
    let expected = [
        "Assets/A.asset | Health | key.m_AssetGUID",
        "Assets/A.uxml | 2",
        "Assets/B.prefab | 4 | The file has a merge conflict at line 3. Resolve it.",
    ];
    assert_eq!(project.used_by("Blue")[..3], expected);
    assert_eq!(project.references("A.uxml", Direction::Uses), ["Assets/Blue.mat | 2"]);
}

#[test]
fn a_guid_is_found_wherever_the_file_is_cut_for_reading() {
    let project = Project::empty();
    let cuts = [8 << 10, (8 << 10) + (64 << 10) - 34];
    let offsets: Vec<usize> = cuts.iter().flat_map(|&cut| cut - 70..cut + 5).chain(0..20).collect();
    for offset in &offsets {
        let padding = " ".repeat(*offset);
        project.write(&format!("Assets/{offset}.txt"), format!("{padding}{}", guid(1)));
        project.write(&format!("Assets/{offset}-longer.txt"), format!("{padding}{0}0 000{0} {0}{0}", guid(1)));
    }
    let found = project.used_by(&guid(1));
    assert!(found.len() == offsets.len() && found.iter().all(|row| row.ends_with(".txt | 1")), "{found:?}");
}

#[test]
fn assembly_definitions_refer_by_guid_and_by_name() {
    let project = Project::empty();
    let by_guid = format!("GUID:{}", guid(1));
    project.asset("Assets/Core.asmdef", 1, json!({"name": "Game.Core"}).to_string());
    project.asset("Assets/A.asmdef", 2, json!({"name": "A", "references": ["Elsewhere", "Game.Core"]}).to_string());
    project.asset("Assets/B.asmdef", 3, json!({"name": "B", "references": [by_guid]}).to_string());
    project.asset("Assets/C.asmref", 4, json!({"reference": "Game.Core"}).to_string());
    let expected =
        ["Assets/A.asmdef | references[1]", "Assets/B.asmdef | references[0]", "Assets/C.asmref | reference"];
    assert_eq!(project.used_by("Game.Core"), expected);
    assert_eq!(project.used_by(&guid(1)), expected[1..2]);
    let uses = ["Assets/Core.asmdef | references[1]", "Elsewhere | references[0] | unresolved"];
    assert_eq!(project.references("A.asmdef", Direction::Uses), uses);
}

#[test]
fn embedded_local_and_cached_packages_are_included() {
    let project = game();
    let manifest = json!({"dependencies": {"com.a.cached": "1.0.0", "com.a.local": "file:../../Local"}});
    project.write("Packages/manifest.json", manifest.to_string());
    let folders = ["Library/PackageCache/com.a.cached@1f", "Packages/Embedded", "../Local"];
    for ((folder, name), number) in folders.into_iter().zip(["cached", "embedded", "local"]).zip(20..) {
        project.asset(
            &format!("{folder}/package.json"),
            number + 10,
            json!({"name": format!("com.a.{name}")}).to_string(),
        );
        project.asset(&format!("{folder}/A.asset"), number, file(&[behaviour(1, 0, BUTTON, "")]));
        assert_eq!(project.inspect(&format!("Packages/com.a.{name}/A.asset"), None)["type"], "Ui");
    }
    let expected =
        [folders[0], folders[1], "Packages/com.a.local"].map(|folder| format!("{folder}/A.asset | Ui | m_Script"));
    assert_eq!(project.used_by("Ui")[1..], expected);
    project.assert_findings(None, &[]);
}

#[test]
fn a_local_package_may_hold_the_project() {
    let project = game();
    project.write("Packages/manifest.json", r#"{"dependencies": {"com.a.outer": "file:../.."}}"#);
    project.asset("../package.json", 20, "{}");
    assert_eq!(project.used_by("Blue").len(), 1);
    project.assert_findings(None, &[]);
}

#[test]
fn the_note_names_files_that_could_not_be_searched() {
    let project = game();
    project.write(SCENE, LFS_POINTER);
    project.write("Assets/Boss.prefab", "\0");
    let note = project.saved.find_references(&project.root(), "Red", Direction::UsedBy).unwrap().note;
    assert!(
        note.contains(&format!("LFS pointers: {SCENE}.")) && note.contains("binary: Assets/Boss.prefab."),
        "{note}"
    );
    let refusal = project.saved.find_references(&project.root(), SCENE, Direction::Uses).unwrap_err();
    assert!(refusal.to_string().contains("git lfs pull"));
}
