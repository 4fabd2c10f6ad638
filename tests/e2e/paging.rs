use serde_json::{Value, json};
use unitymcp_tests::*;

/// The slices of a reply, fetched at `length` characters each.
fn slices(client: &mut Client, tool: &str, arguments: Value, length: Option<usize>) -> Vec<String> {
    let (mut blocks, mut slices) = (client.blocks(tool, arguments), Vec::new());
    loop {
        slices.push(blocks["content"][0]["text"].as_str().unwrap().to_owned());
        let position: Value = serde_json::from_str(blocks["content"][1]["text"].as_str().unwrap()).unwrap();
        let Some(offset) = position.get("nextOffset") else {
            assert_eq!(position["total"], slices.concat().chars().count());
            return slices;
        };
        blocks =
            client.blocks("get_command_page", json!({"token": position["token"], "offset": offset, "length": length}));
    }
}

#[test]
fn twenty_megabytes_page_out_whole_from_one_run() {
    let Rig { client, editor, .. } = &mut Rig::start();
    let code = r#"File.AppendAllText("ran", "1"); return string.Concat(Enumerable.Range(0, 1250000).Select(i => i.ToString("D7") + "é日😀"));"#;
    let slices = slices(client, "execute_editor_command", json!({ "code": code }), None);
    assert!(slices.iter().all(|slice| slice.chars().count() <= 25_000));
    let reply: Value = serde_json::from_str(&slices.concat()).unwrap();
    let wanted: String = (0..1_250_000).map(|index| format!("{index:07}é日😀")).collect();
    assert!(wanted.len() == 20_000_000 && reply["result"] == wanted);
    assert_eq!(editor.read("ran"), "1");
}

#[test]
fn tools_in_the_bridge_page_too_at_any_length() {
    let sandbox = Sandbox::default();
    let project = sandbox.empty_project("Game");
    let client = &mut sandbox.client_of(&project);
    for text in ["a😀\"日\n".repeat(4000), "plain ".repeat(4500)] {
        std::fs::write(project.join("Assets/a.txt"), &text).unwrap();
        for length in [7, 1024, 100_000] {
            let whole = slices(client, "read_file", json!({"path": "Assets/a.txt"}), Some(length)).concat();
            assert_eq!(serde_json::from_str::<Value>(&whole).unwrap()["result"], text);
        }
    }
    let first = client.blocks("read_file", json!({"path": "Assets/a.txt"}));
    let token = serde_json::from_str::<Value>(first["content"][1]["text"].as_str().unwrap()).unwrap()["token"].take();
    assert_failure(
        &client.call("get_command_page", json!({"token": token, "offset": 999_999})),
        "not_run",
        "past the end",
    );
    assert_failure(&client.call("get_command_page", json!({"token": token, "offset": -1})), "not_run", "negative");
    assert_failure(&client.call("get_command_page", json!({"token": token, "length": 0})), "not_run", "`length`");
    assert_failure(&client.call("get_command_page", json!({"token": "p-old"})), "not_run", "get_log_by_name");
}
