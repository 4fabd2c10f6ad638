//! Keeps a downloaded project from naming a file on another computer. Windows would connect to that computer, and
//! offer it the user's credentials, merely to see whether the file is there.

/// Goes by the text alone, and by Windows' rules on every system.
pub fn is_network_path(path: &str) -> bool {
    let path = path.replace('\\', "/");
    path.starts_with("//") || path.starts_with("/??/")
}

/// The first word of a response file that names a network path, or a further file of options, which could.
pub(super) fn unsafe_option(options: &str) -> Option<String> {
    // The compiler drops quotes wherever they stand.
    let bare = options.replace(['"', '\u{feff}'], "");
    let is_unsafe = |word: &&str| {
        let is_rule_set = word.strip_prefix(['-', '/']).is_some_and(|name| name.to_lowercase().starts_with("ruleset"));
        word.starts_with('@') || is_rule_set || word.split([':', ',', ';', '=']).any(is_network_path)
    };
    bare.split_whitespace().find(is_unsafe).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_share_is_found_in_each_place_of_an_option() {
        let shares = [r"\\h\s\a", "//h/s/a", r"\/h/s", r"/\h\s", r"\\?\UNC\h\s", r"\\.\UNC\h\s", r"\??\UNC\h\s"];
        let places = ["#", "\"#\"", "-r:#", "-r:\"#\"", "-r:a,#", "-lib:a;#", "-r:alias=#", "a.cs #", "\u{feff}#"];
        for share in shares.into_iter().chain([r#"/""/h/s"#]) {
            for place in places {
                let options = format!("-target:library\r\n{}", place.replace('#', share));
                assert!(unsafe_option(&options).is_some(), "{options}");
            }
        }
    }

    #[test]
    fn further_files_of_options_are_found_and_unitys_own_options_pass() {
        for options in ["@more.rsp", "a.cs \"@more.rsp\"", "-ruleset:a", "/RuleSet:\"a\""] {
            assert!(unsafe_option(options).is_some(), "{options}");
        }
        let usual = r#"-r:"C:/Program Files/Unity/a.dll" -r:"/Applications/Unity/a.dll" -r:"D:\a\b.dll" /nowarn:0169
            "Library/PackageCache/com.a@1.0/RuleSet.cs" "../Shared/A.cs" -define:A;B"#;
        assert_eq!(unsafe_option(usual), None);
    }
}
