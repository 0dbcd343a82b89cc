//! Other shapes of type: mutual recursion, maps, arrays, chains and plain lists.

use plausible::{Arbitrary, Tree, check, depth, nodes};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

#[derive(Debug, Arbitrary, Tree)]
struct Menu {
    items: Vec<Item>,
}

#[derive(Debug, Arbitrary, Tree)]
enum Item {
    Action(u8),
    Separator,
    Sub(Menu),
}

mod counting {
    use super::{Item, Menu};

    pub fn actions(menu: &Menu) -> usize {
        menu.items.iter().map(in_item).sum()
    }

    fn in_item(item: &Item) -> usize {
        match item {
            Item::Action(_) => 1,
            Item::Separator => 0,
            Item::Sub(menu) => actions(menu),
        }
    }

    pub(crate) fn entries(menu: &Menu) -> usize {
        let nested = menu
            .items
            .iter()
            .filter_map(|item| if let Item::Sub(menu) = item { Some(entries(menu)) } else { None });
        menu.items.len() + nested.sum::<usize>()
    }
}

use counting::entries as listed;
use counting::*;

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Config {
    Flag(bool),
    Table(BTreeMap<String, Config>),
    Array(Vec<Config>),
}

fn flags(config: &Config) -> usize {
    match config {
        Config::Flag(_) => 1,
        Config::Table(table) => table.iter().map(|(_, value)| flags(value)).sum(),
        Config::Array(values) => values.iter().map(flags).sum(),
    }
}

fn toggled(config: &Config) -> Config {
    match config {
        Config::Flag(on) => Config::Flag(!*on),
        Config::Table(table) => {
            Config::Table(table.iter().map(|(key, value)| (key.clone(), toggled(value))).collect())
        }
        Config::Array(values) => Config::Array(values.iter().map(toggled).collect()),
    }
}

#[derive(Debug, Arbitrary, Tree)]
struct Trie {
    ends: bool,
    next: HashMap<char, Trie>,
}

fn words(trie: &Trie) -> usize {
    trie.next.values().fold(usize::from(trie.ends), |n, below| n + words(below))
}

#[derive(Debug, Arbitrary, Tree)]
enum Quad {
    Cell(u8),
    Split(Box<[Quad; 4]>),
}

fn cells(quad: &Quad) -> u32 {
    match quad {
        Quad::Cell(_) => 1,
        Quad::Split(parts) => parts.iter().map(cells).sum(),
    }
}

fn splits(quad: &Quad) -> u32 {
    match quad {
        Quad::Cell(_) => 0,
        Quad::Split(parts) => {
            1 + splits(&parts[0]) + splits(&parts[1]) + splits(&parts[2]) + splits(&parts[3])
        }
    }
}

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Chain {
    End,
    Link(u8, Rc<Chain>),
}

fn length(chain: &Chain) -> usize {
    match chain {
        Chain::End => 0,
        Chain::Link(_, rest) => 1 + length(rest),
    }
}

fn joined(front: &Chain, back: &Chain) -> Chain {
    match front {
        Chain::End => back.clone(),
        Chain::Link(n, rest) => Chain::Link(*n, Rc::new(joined(rest, back))),
    }
}

fn reversed_onto(chain: &Chain, done: Chain) -> Chain {
    match chain {
        Chain::End => done,
        Chain::Link(n, rest) => reversed_onto(rest, Chain::Link(*n, Rc::new(done))),
    }
}

#[derive(Debug, Arbitrary, Tree)]
struct Task {
    #[plausible(range = 1..=HOURS)]
    hours: u32,
    #[plausible(len = 0..=3)]
    before: Vec<Task>,
    after: Vec<Task>,
}

const HOURS: u32 = 8;

fn effort(task: &Task) -> u32 {
    task.hours + task.before.iter().chain(&task.after).map(effort).sum::<u32>()
}

fn critical_path(task: &Task) -> u32 {
    let longest = |tasks: &[Task]| tasks.iter().map(critical_path).max().unwrap_or(0);
    longest(&task.before) + task.hours + longest(&task.after)
}

fn sum(numbers: &[u8]) -> u32 {
    numbers.iter().map(|&n| u32::from(n)).sum()
}

proven! {
    mutually_recursive_types: check!(for m in L[Menu, depth <= 9], actions(m) < nodes(m));
    renamed_and_glob_imports: check!(for m in L[Menu, depth <= 9], actions(m) <= listed(m));
    a_map_keeps_its_keys: check!(for c in L[Config, depth <= 6], flags(&toggled(c)) == flags(c));
    toggling_twice: check!(for c in L[Config, depth <= 6], toggled(&toggled(c)) == *c);
    a_hash_map_of_children: check!(for t in L[Trie, depth <= 6], words(t) <= nodes(t));
    an_array_of_children: check!(for q in L[Quad, depth <= 5], cells(q) == 3 * splits(q) + 1);
    a_shared_chain: check!(for c in L[Chain, depth <= 50], length(c) + 1 == depth(c));
    joining_adds_lengths: check!(for a in L[Chain, nodes <= 50], for b in L[Chain, nodes <= 50], length(&joined(a, b)) == length(a) + length(b));
    joining_is_associative: check!(for a in L[Chain, nodes <= 9], for b in L[Chain, nodes <= 9], for c in L[Chain, nodes <= 9], joined(&joined(a, b), c) == joined(a, &joined(b, c)));
    a_tree_as_accumulator: check!(for c in L[Chain, nodes <= 50], length(&reversed_onto(c, Chain::End)) == length(c));
    two_lists_of_children: check!(for t in L[Task, nodes <= 200], critical_path(t) <= effort(t));
    a_constant_in_a_range: check!(for t in L[Task, nodes <= 200], effort(t) as usize <= HOURS as usize * nodes(t));
    a_stated_length: check!(for t in L[Task, nodes <= 200], t.before.len() <= 3);
    a_plain_list: check!(for v in L[Vec<u8>, len <= 1000], sum(v) as usize <= 255 * v.len());
    numbers_alone: check!(for a in 0..1_000_000u64, for b in 0..=a, a - b + b == a);
}
