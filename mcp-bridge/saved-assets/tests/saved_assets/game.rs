//! A small, sound project: a scene that places a variant of a prefab that nests another.

use crate::project::*;

pub const HEALTH: u32 = 1;
pub const BUTTON: u32 = 2;
pub const RED: u32 = 3;
pub const BLUE: u32 = 4;
pub const SWORD: u32 = 5;
pub const ENEMY: u32 = 6;
pub const BOSS: u32 = 7;
pub const MODEL: u32 = 8;

pub const SCENE: &str = "Assets/Café 場面.unity";
pub const FIRST_CALL: &str = "onClick.m_PersistentCalls.m_Calls.Array.data[0]";

const SWORD_IN_ENEMY: i64 = 8_765_432_109_876_543_210;
const ENEMY_IN_BOSS: i64 = -1_234_567_890_123_456_789;

pub fn game() -> Project {
    let project = Project::empty();
    project.asset("Assets/Health.cs", HEALTH, "namespace Game.Units { class Health {} }");
    project.asset("Assets/Ui.cs", BUTTON, "// class Commented\nclass Clicker {}");
    project.asset("Assets/Tree.fbx", MODEL, "Kaydara\0");
    for (name, number) in [("Red", RED), ("Blue", BLUE)] {
        let fields = format!(
            "m_Name: {name}\nm_Shader: {{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}}\n\
             m_SavedProperties:\n  serializedVersion: 3\n  m_Floats:\n  - _Cutoff: 0.5\n  - _Mode: 0"
        );
        project.asset(&format!("Assets/{name}.mat"), number, file(&[document(21, 2100000, "Material", &fields)]));
    }
    project.asset("Assets/Sword.prefab", SWORD, sword());
    project.asset("Assets/Enemy.prefab", ENEMY, enemy());
    project.asset("Assets/Boss.prefab", BOSS, boss());
    project.asset(SCENE, 9, scene());
    project
}

fn sword() -> String {
    let renderer = format!("m_GameObject: {}\nm_Materials:\n- {}", local(10), external(2100000, RED));
    file(&[game_object(10, "Sword", 0, &[12], &[]), document(23, 12, "MeshRenderer", &renderer)])
}

fn enemy() -> String {
    let health = "points: 10\nfriend: {fileID: 30}\nloot:\n- a\n- b\nlevels: 0100000002000000\nskill:\n  rid: 77\n\
                  references:\n  version: 2\n  RefIds:\n  - rid: 77\n    type: {class: Dash, ns: , asm: Game}\n    data:\n      speed: 1";
    let sword_transform = nested(SWORD_IN_ENEMY, 11);
    file(&[
        game_object(40, "Hat", 21, &[], &[51]),
        game_object(50, "Feather", 41, &[], &[]),
        game_object(30, r#""\u624B""#, 21, &[], &[sword_transform]),
        document(65, 23, "BoxCollider", "m_GameObject: {fileID: 20}"),
        behaviour(22, 20, HEALTH, health),
        game_object(20, "Enemy", 0, &[22, 23], &[31, 41]),
        instance(SWORD_IN_ENEMY, SWORD, 31, &[(10, "m_Name", "Épée")], ""),
        stripped(4, sword_transform, SWORD_IN_ENEMY, SWORD, 11),
    ])
}

fn boss() -> String {
    let blue = external(2100000, BLUE);
    let overrides = [
        (20, "m_Name", "Boss"),
        (22, "points", "500"),
        (22, "loot.Array.data[2]", "crown"),
        (22, "loot.Array.size", "3"),
        (22, "loot.Array.data[7]", "cut off"),
        (22, "levels.Array.data[1]", "9"),
        (22, "managedReferences[77].speed", "4"),
        (nested(SWORD_IN_ENEMY, 12), "m_Materials.Array.data[0]", &blue),
    ];
    let changes = format!(
        "m_RemovedComponents:\n- {}\nm_RemovedGameObjects:\n- {}\nm_AddedGameObjects:\n- addedObject: {}",
        external(23, ENEMY),
        external(40, ENEMY),
        local(61)
    );
    let (root, root_transform) = (nested(ENEMY_IN_BOSS, 20), nested(ENEMY_IN_BOSS, 21));
    file(&[
        game_object(60, "Crown", root_transform, &[], &[]),
        document(108, 62, "Light", &format!("m_GameObject: {}", local(root))),
        instance(ENEMY_IN_BOSS, ENEMY, 0, &overrides, &changes),
        stripped(1, root, ENEMY_IN_BOSS, ENEMY, 20),
        stripped(4, root_transform, ENEMY_IN_BOSS, ENEMY, 21),
    ])
}

fn scene() -> String {
    let health = nested(ENEMY_IN_BOSS, 22);
    let sword = nested(ENEMY_IN_BOSS, nested(SWORD_IN_ENEMY, 10));
    let red = external(2100000, RED);
    let tree =
        [(100002, "m_Name", "Oak"), (400002, "m_LocalPosition.x", "7"), (2300000, "m_Materials.Array.data[0]", &red)];
    file(&[
        document(104, 2, "RenderSettings", "m_Fog: 0"),
        game_object(100, "Menu", 0, &[102], &[]),
        behaviour(102, 100, BUTTON, &event("{fileID: 201}", "Heal")),
        instance(200, BOSS, 0, &[(health, "friend", "{fileID: 100}"), (sword, "m_IsActive", "0")], ""),
        stripped(114, 201, 200, BOSS, health),
        instance(300, MODEL, 0, &tree, ""),
        stripped(4, 301, 300, MODEL, 400008),
        game_object(400, "Nest", 301, &[], &[]),
        document(1660057539, i64::MAX, "SceneRoots", "m_Roots:\n- {fileID: 300}\n- {fileID: 101}\n- {fileID: 200}"),
    ])
}
