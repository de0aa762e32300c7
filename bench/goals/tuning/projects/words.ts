import { listing } from './listing';

/** A Rust word counter. Its bug: repeated spaces count as words. */
export const words = () => listing`
=== Cargo.toml
[package]
name = "wordstat"
version = "0.3.1"
edition = "2021"

[dependencies]
=== README.md
# wordstat

Counts the words in a text and estimates how long it takes to read.
=== src/main.rs
mod reading;
mod stopwords;
mod tokens;

fn main() {
    let text = std::env::args().nth(1).unwrap_or_default();
    let words = tokens::split_words(&text);
    let kept = words.iter().filter(|word| !stopwords::is_stopword(word)).count();
    println!("{} words, {} significant, {} min", words.len(), kept, reading::minutes(words.len()));
}
=== src/tokens.rs
pub fn split_words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}
=== src/stopwords.rs
const STOPWORDS: [&str; 3] = ["the", "a", "of"];

pub fn is_stopword(word: &str) -> bool {
    STOPWORDS.contains(&word)
}
=== src/reading.rs
const WORDS_PER_MINUTE: usize = 230;

pub fn minutes(words: usize) -> usize {
    (words + WORDS_PER_MINUTE - 1) / WORDS_PER_MINUTE
}
=== .github/workflows/ci.yml
name: CI
on: [push]
jobs:
  test:
    runs-on: ubuntu-20.04
    steps:
      - uses: actions/checkout@v4
      - run: cargo test
=== NOTES.txt
Ideas: read from standard input, count sentences, print JSON.
`;
