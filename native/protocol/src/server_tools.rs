//! The tools that the Editor's server answers itself, with no help from the main thread.

use crate::tool::{Kind, Tool};

pub const LOG_TYPES: &[&str] = &["Error", "Assert", "Warning", "Log", "Exception"];
pub const LOG_FIELDS: &[&str] = &["message", "stackTrace", "logType", "timestamp", "seq", "repeats"];

pub const RECENT_CALLS: usize = 20;

/// What the server does for a tool. It goes by this, so a tool's name is written only where it is declared.
#[derive(Clone, Copy)]
pub enum Action {
    Ping,
    GetLogs,
    ClearLogs,
    GetReply,
    ListProjectTools,
    CallProjectTool,
    SearchApi,
    CheckScripts,
    FindSymbol,
    ExpectWork,
    ListBuiltInTools,
    Status,
    Cancel,
}

pub fn all() -> Vec<Tool> {
    with_actions().into_iter().map(|(_, tool)| tool).collect()
}

pub fn with_actions() -> Vec<(Action, Tool)> {
    vec![
        (Action::Ping, ping()),
        (Action::GetLogs, get_logs()),
        (Action::ClearLogs, clear_logs()),
        (Action::GetReply, get_reply()),
        (Action::ListProjectTools, list_project_tools()),
        (Action::CallProjectTool, call_project_tool()),
        (Action::SearchApi, search_api()),
        (Action::CheckScripts, check_scripts()),
        (Action::FindSymbol, find_symbol()),
        (Action::ExpectWork, expect_work()),
        (Action::ListBuiltInTools, list_built_in_tools()),
        (Action::Status, status()),
        (Action::Cancel, cancel()),
    ]
}

fn ping() -> Tool {
    let description = "Whether the Editor is ready, compiling, reloading, playing, busy or stalled (as behind a \
        dialog), with its queue, running call, and the stack of a held main thread. Always answers at once. \
        Other calls wait by themselves, so do not poll. Changes nothing.";
    Tool::reading("unity_ping", &["editor"], description).alias("Ping").instant()
}

fn get_logs() -> Tool {
    let description = "Console messages, oldest first, with repeats collapsed. Use it to see errors, also during a \
        reload. Changes nothing.";
    Tool::reading("get_logs", &["core", "logs"], description)
        .optional("types", Kind::ListOf(&Kind::OneOf(LOG_TYPES)), "")
        .also_called(&["logType"])
        .optional("count", Kind::Integer, "Default 100")
        .also_called(&["limit"])
        .optional("fields", Kind::ListOf(&Kind::OneOf(LOG_FIELDS)), "")
        .optional("messageContains", Kind::Text, "")
        .optional("stackTraceContains", Kind::Text, "")
        .optional("timestampAfter", Kind::Text, "ISO 8601")
        .optional("timestampBefore", Kind::Text, "")
        .optional("after", Kind::Integer, "An earlier reply's cursor: only what is new")
        .also_called(&["cursor"])
        .instant()
}

fn clear_logs() -> Tool {
    let description = "Empties what get_logs returns, for every client. Unity's Console keeps its messages.";
    Tool { idempotent: true, ..Tool::writing("clear_logs", &["logs"], description) }.instant()
}

fn get_reply() -> Tool {
    let description = "The reply of an earlier call, waiting if it still runs. Use it after outcome `running`, or a \
        crash, instead of calling again. With no name, recent calls. Changes nothing.";
    Tool::reading("get_log_by_name", &["core", "logs"], description)
        .optional("log_name", Kind::Text, "The reply's logName")
        .optional("limit", Kind::Integer, "Recent calls; default 20")
}

fn list_project_tools() -> Tool {
    let description = "The project's own [McpTool] methods with their arguments, and any that were skipped and why. \
        Changes nothing.";
    Tool::reading("list_project_tools", &["custom"], description)
}

fn call_project_tool() -> Tool {
    let description = "Runs a tool from list_project_tools. It changes whatever that tool changes.";
    Tool { open_world: true, runs_another_tool: true, ..Tool::writing("call_project_tool", &["custom"], description) }
        .required("name", Kind::Text, "")
        .optional("arguments", Kind::Json, "A JSON object")
}

/// In no group, because the bridge lists it as a tool of its own, which adds the guides.
pub fn search_api() -> Tool {
    let description = "Finds types and members in this project's loaded assemblies, with signatures, obsolete \
        messages and summaries, and guides and recipes (VRChat, Basis, materials, UI, input, tests, builds). \
        Use it before writing C# that you are unsure of. Changes nothing.";
    Tool::reading("search_api", &[], description).required("query", Kind::Text, "Type, Type.Member, or words")
}

/// In no group, because the bridge lists it as a tool of its own, which also works with no Editor.
pub fn check_scripts() -> Tool {
    let description = "The compile errors of the scripts on disk, in milliseconds, with no reload. Works with Unity \
        closed. `not_run` when it cannot know. Only `compile` runs analyzers, weavers and UdonSharp. Changes nothing.";
    Tool::reading("check_scripts", &[], description)
}

fn find_symbol() -> Tool {
    Tool::reading(
        "find_symbol",
        &[],
        "For find_references and rename_symbol: a symbol's uses, and the edits to rename it.",
    )
    .required("symbol", Kind::Text, "")
    .optional("script", Kind::Text, "")
    .optional("newName", Kind::Text, "")
}

fn expect_work() -> Tool {
    Tool::reading("expect_work", &[], "Readies the compiler for snippets, and for an edit to this script.")
        .optional("script", Kind::Text, "")
        .instant()
}

fn list_built_in_tools() -> Tool {
    Tool::reading("list_built_in_tools", &[], "The plugin's tools as it declares them, for the bridge's copy.")
        .instant()
}

fn status() -> Tool {
    Tool::reading("server_status", &[], "What the Debug Window and `unity-mcp status` show.").instant()
}

fn cancel() -> Tool {
    let description = "Stops a queued or running call, even a snippet in an endless loop, and says whether it has \
        stopped. With force it also aborts the project's code that holds the main thread; save afterwards.";
    Tool { idempotent: true, ..Tool::writing("cancel_call", &["editor", "code"], description) }
        .optional("log_name", Kind::Text, "")
        .optional("force", Kind::Boolean, "")
        .instant()
}
