//! One column's cells, end to end.

#[derive(Clone, Default)]
pub struct Cells {
    text: String,
    ends: Vec<u32>,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }

    pub fn contains(&self, letter: char) -> bool {
        self.text.contains(letter)
    }

    pub fn push(&mut self, cell: &str) {
        self.text += cell;
        self.ends.push(self.text.len() as u32);
    }
}
