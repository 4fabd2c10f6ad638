//! Advice for a play test whose C# takes an object's name for a variable, as in `Player.transform.position`.

use crate::reply::Reply;
use serde_json::Value;
use std::path::Path;
use unitymcp_protocol::arguments::Arguments;

const UNKNOWN_NAME: &str = "CS0103";
/// The name is also a class, as when the object `Player` has the script `Player`.
const NEEDS_AN_INSTANCE: &str = "CS0120";
const GAME_OBJECT_MEMBERS: [&str; 6] = ["activeSelf", "activeInHierarchy", "layer", "scene", "SetActive", "transform"];
const TRANSFORM_MEMBERS: [&str; 9] = [
    "childCount",
    "eulerAngles",
    "forward",
    "localEulerAngles",
    "localPosition",
    "localRotation",
    "localScale",
    "position",
    "rotation",
];

/// The name may as well be a misspelling, so the C# is not changed: the error spells out what to send in its place.
pub fn with_advice(_: Option<&Path>, arguments: &Arguments, reply: Reply) -> Reply {
    if !reply.is_error {
        return reply;
    }
    let mut failure = reply.to_value();
    let diagnostics = failure["diagnostics"].as_array().map_or(&[][..], Vec::as_slice);
    let watched = arguments.get("watch").and_then(Value::as_array).into_iter().flatten();
    let expressions = arguments.get("until").into_iter().chain(watched).filter_map(Value::as_str);
    let advice: Vec<String> = expressions
        .filter_map(|code| Some(format!("`{}` for `{code}`", with_objects_looked_up(code, diagnostics)?)))
        .collect();
    if advice.is_empty() {
        return reply;
    }
    let error = failure["error"].as_str().unwrap_or_default();
    failure["error"] =
        format!("{error} An object's name is no variable. If you mean objects, write {}.", advice.join(", and "))
            .into();
    failure.into()
}

/// None if no diagnostic is about such a name in this code.
fn with_objects_looked_up(code: &str, diagnostics: &[Value]) -> Option<String> {
    let mut uses: Vec<_> = diagnostics.iter().filter_map(|diagnostic| lookup_for(code, diagnostic)).collect();
    uses.sort();
    uses.dedup_by_key(|(start, ..)| *start);
    let mut mended = code.to_owned();
    for (start, name, lookup) in uses.iter().rev() {
        mended.replace_range(*start..start + name.len(), lookup);
    }
    (!uses.is_empty()).then_some(mended)
}

/// Where the name starts, the name, and the C# that finds its object. A diagnostic does not say which expression it is
/// from, so it counts for any that has its name at its place.
fn lookup_for<'a>(code: &'a str, diagnostic: &Value) -> Option<(usize, &'a str, String)> {
    let column = diagnostic["column"].as_u64().filter(|_| diagnostic["line"] == 1 && diagnostic["file"].is_null())?;
    let (start, _) = code.char_indices().nth((column as usize).checked_sub(1)?)?;
    let name = identifier_at(&code[start..]);
    let member = code[start + name.len()..].strip_prefix('.').map(identifier_at);
    let message = diagnostic["message"].as_str()?;
    let find = format!("GameObject.Find(\"{name}\")");
    let lookup = match (diagnostic["code"].as_str()?, member) {
        (NEEDS_AN_INSTANCE, Some(member)) if message.contains(&format!(".{member}")) => {
            format!("FindAnyObjectByType<{name}>()")
        }
        (UNKNOWN_NAME, _) if !message.contains(&format!("'{name}'")) => return None,
        (UNKNOWN_NAME, None) if name.starts_with(char::is_uppercase) => find,
        (UNKNOWN_NAME, Some(member)) if TRANSFORM_MEMBERS.contains(&member) => find + ".transform",
        (UNKNOWN_NAME, Some(member)) if GAME_OBJECT_MEMBERS.contains(&member) || member.starts_with("GetComponent") => {
            find
        }
        (UNKNOWN_NAME, Some(_)) => find + ".GetComponent<ITS_SCRIPT>()",
        _ => return None,
    };
    Some((start, name, lookup))
}

fn identifier_at(code: &str) -> &str {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}
