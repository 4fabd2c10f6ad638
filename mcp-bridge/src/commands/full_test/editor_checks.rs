//! The Editor as a whole: opening, reloading, building and closing.

use super::report::Finding;
use super::tester::{Tester, expect};
use anyhow::{bail, ensure};
use serde_json::{Value, json};
use std::cell::Cell;
use std::fs;

pub async fn open(tester: &Tester, is_batch_mode: bool) -> Finding {
    let arguments = json!({"projectName": tester.project, "batchMode": is_batch_mode});
    // A first import can outlast one call. The next one waits for the same Editor.
    let mut reply = tester.call("open_editor", arguments.clone()).await;
    if reply["outcome"] == "running" {
        reply = tester.call("open_editor", arguments).await;
    }
    // Unity's own log names the licence and the machine, and the report is for the public.
    if let Some(log) = reply.get_mut("log") {
        *log = "Left out of the report. It is in the project that is kept.".into();
    }
    ensure!(reply.get("outcome").is_none(), "open_editor failed: {reply}");
    expect(&tester.run("Application.unityVersion").await?, "", tester.unity_version.as_str())?;
    Ok(None)
}

pub async fn reloads_under_load(tester: &Tester) -> Finding {
    const RELOADS: u64 = 3;
    const MARKS: &str = "Temp/marks.txt";
    let reloads = async || anyhow::Ok(tester.ok("unity_ping", json!({})).await?["reloads"].as_u64().unwrap_or(0));
    let (sent, is_over) = (Cell::new(0), Cell::new(false));
    let send_marks = async || {
        while !is_over.get() {
            let mark = sent.replace(sent.get() + 1);
            tester.run(&format!(r#"File.AppendAllText("{MARKS}", "{mark} ");"#)).await?;
        }
        anyhow::Ok(())
    };
    let reload = async {
        for _ in 0..RELOADS {
            let before = reloads().await?;
            tester.run("EditorUtility.RequestScriptReload();").await?;
            tester.ok("compile", json!({})).await?;
            ensure!(reloads().await? > before, "Unity did not reload when it was asked to.");
        }
        Ok(())
    };
    let reload_then_stop = async {
        let reloaded = reload.await;
        is_over.set(true);
        reloaded
    };
    let ends = tokio::join!(reload_then_stop, send_marks(), send_marks(), send_marks());
    ends.0.and(ends.1).and(ends.2).and(ends.3)?;

    let marks = fs::read_to_string(tester.project.join(MARKS))?;
    let mut marks = marks.split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>()?;
    marks.sort_unstable();
    ensure!(marks.iter().copied().eq(0..sent.get()), "{} calls succeeded, and these ran: {marks:?}", sent.get());
    Ok(Some(format!("{} calls went through {RELOADS} reloads.", sent.get())))
}

pub async fn build(tester: &Tester) -> Finding {
    tester.save_scene().await?;
    // The second has to know the first for a build, or it would not replace it.
    tester.ok("build_player", json!({})).await?;
    let built = tester.ok("build_player", json!({})).await?;
    let player = built["path"].as_str().map(|path| tester.project.join(path));
    ensure!(player.is_some_and(|player| player.exists()), "There is no player for {built}");
    Ok(Some(built.to_string()))
}

pub async fn plugin_checks(tester: &Tester, report: &mut String) -> Finding {
    let result = tester.ok("self_test", json!({})).await?;
    *report = result["report"].as_str().unwrap_or_default().to_owned();
    let verdicts = report.lines().enumerate().filter(|(index, line)| *index == 0 || line.starts_with("FAIL"));
    let summary = Vec::from_iter(verdicts.map(|(_, line)| line)).join("\n");
    ensure!(result["passed"] == true, "{summary}");
    Ok(Some(summary))
}

/// Unity's own log is left out of the report, because it names the licence and the machine.
pub async fn console_errors(tester: &Tester) -> String {
    let logs = tester.call("get_logs", json!({"types": ["Error", "Exception", "Assert"], "count": 20})).await;
    let text = |part: &Value| part.as_str().unwrap_or_default().trim_end().to_owned();
    let errors = logs["result"].as_array().into_iter().flatten();
    Vec::from_iter(errors.map(|log| format!("{}\n{}", text(&log["message"]), text(&log["stackTrace"])))).join("\n")
}

pub async fn close(tester: &Tester) -> Finding {
    let unsaved = tester.edit(json!([{"op": "create", "name": "Unsaved"}])).await;
    let first = tester.call("close_editor", json!({})).await;
    if first.get("outcome").is_none() {
        unsaved?;
        bail!("It closed over an unsaved scene.");
    }
    tester.ok("close_editor", json!({"discardUnsaved": true})).await?;
    expect(&first, "/outcome", "not_run")?;
    Ok(None)
}
