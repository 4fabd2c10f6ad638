//! Whatever is done to a project's files, every question gets an answer or a refusal.

use std::fs;

use proptest::prelude::*;
use proptest::sample::Index;
use unitymcp_saved_assets::Direction;

use crate::game::*;
use crate::project::*;

const FILES: [&str; 4] = [SCENE, "Assets/Boss.prefab", "Assets/Enemy.prefab", "Assets/Sword.prefab"];

/// Replacing one word with another from the project rewires ids, GUIDs and classes while mostly keeping the syntax.
fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_rewired_project_is_still_searched_like_text(edits in prop::collection::vec(any::<[Index; 3]>(), 1..25)) {
        let project = game();
        let mut texts = FILES.map(|path| fs::read_to_string(project.path(path)).unwrap());
        let everything = texts.concat();
        for [file, old, new] in edits {
            let text = &mut texts[file.index(FILES.len())];
            let old = *old.get(&words(text));
            let kind = |word: &str| (word.len() == 32, word.parse::<u64>().is_ok());
            let alike: Vec<_> = words(&everything).into_iter().filter(|word| kind(word) == kind(old)).collect();
            let start = old.as_ptr() as usize - text.as_ptr() as usize;
            text.replace_range(start..start + old.len(), new.get::<&str>(&alike));
        }
        FILES.iter().zip(&texts).for_each(|(path, text)| project.write(path, text));

        let findings = project.saved.check_project(&project.root(), None).unwrap().result;
        for (path, object) in FILES.into_iter().zip(["Boss", "Épée", "Enemy", "Sword"]) {
            _ = project.saved.inspect_asset(&project.root(), path, Some(object));
            if project.saved.find_references(&project.root(), path, Direction::Uses).is_err() {
                prop_assert!(findings.iter().any(|finding| finding.file == path && finding.kind.is_fault()));
            }
        }
        for guid in [HEALTH, RED, SWORD, ENEMY, BOSS].map(guid) {
            let found = project.used_by(&guid);
            for (path, text) in FILES.iter().zip(&texts) {
                prop_assert_eq!(found.iter().any(|row| row.starts_with(path)), text.contains(&guid));
            }
        }
    }
}
