//! Stable sorting that adds little code.
//!
//! The standard library makes a copy of its sort, several kilobytes long, for every key. Here all
//! callers share one, which sorts indices; most lists are too short to need even that.

use core::cmp::Ordering;

use crate::prelude::*;

/// The longest list that is sorted by insertion.
const SHORT: usize = 20;

/// In place of the slice's own `sort` and `sort_by_key`.
pub(crate) trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            sort(self.len(), &mut Ordered { items: self, compare });
        }
    }
}

/// A list of any type, by index.
trait Items {
    fn compare(&self, a: usize, b: usize) -> Ordering;

    fn swap(&mut self, a: usize, b: usize);
}

struct Ordered<'a, T, F> {
    items: &'a mut [T],
    compare: F,
}

impl<T, F: Fn(&T, &T) -> Ordering> Items for Ordered<'_, T, F> {
    fn compare(&self, a: usize, b: usize) -> Ordering {
        (self.compare)(&self.items[a], &self.items[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
    }
}

fn sort(length: usize, items: &mut dyn Items) {
    if length > SHORT {
        let mut sources: Vec<usize> = (0..length).collect();
        sources.sort_by(|&a, &b| items.compare(a, b));
        return permute(sources, items);
    }
    for mut place in 1..length {
        while place > 0 && items.compare(place, place - 1).is_lt() {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

/// Brings the item at `sources[place]` to each `place`, one cycle at a time.
fn permute(mut sources: Vec<usize>, items: &mut dyn Items) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = core::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..8 * SHORT {
            let items = (0..length).map(|index| ((index * index * 7 + length) % 23, index));
            let mut ours: Vec<_> = items.collect();
            let mut standard = ours.clone();
            ours.order_by_key(|&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
