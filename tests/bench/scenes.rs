use crate::measure::*;
use serde_json::json;
use unitymcp_tests::*;

/// Groups of 500 objects until there are `total`: one group in two is a chain 500 deep, and the others are flat.
pub fn grow(client: &mut Client, from: usize, total: usize) {
    let code = format!(
        r#"for (int group = {from} / 500; group < {total} / 500; group++) {{
            Transform top = new GameObject("Group " + group).transform, last = top;
            for (int i = 1; i < 500; i++) {{ var next = new GameObject("Part " + i, typeof(BoxCollider)).transform; next.SetParent(group % 2 == 0 ? last : top, false); last = next; }}
        }}"#
    );
    client.ok("execute_editor_command", json!({"code": code, "timeoutMs": 300_000}));
}

pub fn run() {
    let sandbox = sandbox();
    let editor = sandbox.launch("Game").start();
    let client = &mut sandbox.client_of(&editor.project);
    let calls = [
        ("get_editor_state", json!({})),
        ("find_objects", json!({"name": "Group 1", "component": "Transform"})),
        ("get_object_details", json!({"objectName": "Main Camera"})),
    ];
    let time_all = |client: &mut Client| {
        calls.clone().map(|(tool, arguments)| Samples::of(41, |_| client.ok(tool, arguments.clone())).median())
    };
    let mut edit = |count: usize| {
        let operation = |index: usize| match index % 4 {
            0 => json!({"op": "create", "name": format!("Enemy {index}"), "position": [index, 0, 0]}),
            1 => json!({"op": "create", "name": "Body", "parent": format!("Enemy {}", index - 1), "primitive": "Cube"}),
            2 => {
                json!({"op": "add_component", "target": format!("Enemy {}/Body", index - 2), "component": "Rigidbody"})
            }
            _ => {
                json!({"op": "set", "target": format!("Enemy {}/Body", index - 3), "component": "Rigidbody", "properties": {"mass": 2}})
            }
        };
        let (list, mut samples) =
            (json!({"operations": Vec::from_iter((0..count).map(operation))}), Samples::default());
        for _ in 0..9 {
            samples.push(time(|| client.ok("edit_scene", list.clone())));
            client.ok("edit_scene", json!({"operations": [{"op": "new_scene", "discardUnsaved": true}]}));
        }
        samples.median()
    };
    let (few, many) = (edit(1000), edit(10_000));
    row("`edit_scene`, 10,000 operations", ms(many), times(many, "1,000", few));

    grow(client, 0, 1000);
    let small = time_all(client);
    grow(client, 1000, 100_000);
    for (((tool, _), large), small) in calls.iter().zip(time_all(client)).zip(small) {
        row(&format!("`{tool}` on 100,000 objects"), ms(large), times(large, "that on 1,000", small));
    }
}
