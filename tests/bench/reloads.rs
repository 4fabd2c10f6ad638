use crate::measure::*;
use crate::{calls, snippets};
use serde_json::json;
use std::time::{SystemTime, UNIX_EPOCH};
use unitymcp_tests::*;

/// Notes when the new domain first runs any project code, which is before the plugin starts.
const CLOCK: &str = r#"[UnityEditor.InitializeOnLoad] static class Clock {
    static Clock() { System.IO.File.WriteAllText("loaded", ""); System.IO.File.WriteAllText("loaded", (System.DateTime.UtcNow.Ticks - System.DateTime.UnixEpoch.Ticks).ToString()); } }"#;

pub fn run() {
    let sandbox = sandbox();
    let mut bare = Launch::new(&sandbox, sandbox.empty_project("Bare"))
        .version("2022.3")
        .file("Assets/Editor/Clock.cs", CLOCK)
        .start();
    let mut editor = sandbox
        .launch("Game")
        .version("2022.3")
        .file("Assets/Editor/Clock.cs", CLOCK)
        .file("Assets/Editor/BenchTools.cs", calls::TOOLS)
        .start();
    let client = &mut sandbox.client_of(&editor.project);

    let (mut with, mut without) = (Samples::default(), Samples::default());
    for _ in 0..40 {
        with.push(time(|| editor.reload()));
        without.push(time(|| bare.reload()));
    }
    row(
        "Added to a reload by the plugin",
        ms(with.median() - without.median()),
        format!("{} without it", ms(without.median())),
    );

    let mut answer = Samples::default();
    for _ in 0..30 {
        editor.send("reload 50");
        eventually("the reload", || client.ok("unity_ping", json!({}))["state"] == "reloading");
        client.ok("call_project_tool", json!({"name": "plain"}));
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0;
        answer.push(now - editor.read("loaded").parse::<f64>().unwrap() / 10_000.0);
        editor.answer();
    }
    row("New domain to first answer", ms(answer.median()), String::new());

    (0..200).for_each(|index| drop(client.run(&snippets::snippet(index))));
    let (mut csc, _) = snippets::csc(&sandbox, client);
    let process = Samples::of(9, |_| assert!(csc.status().unwrap().success())).median();
    let mut first = Samples::default();
    for index in 0..30 {
        editor.reload();
        first.push(time(|| client.run(&snippets::snippet(1000 + index))));
    }
    row(
        "The first snippet after a reload, sent at once",
        ms(first.median()),
        faster(first.median(), "a new `csc`", process),
    );
}
