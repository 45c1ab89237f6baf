//! The `console` examples in the README and the docs give the output that they show.
#![cfg(feature = "cli")]

#[test]
fn console_examples_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
