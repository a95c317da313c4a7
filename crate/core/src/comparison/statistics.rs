//! What a handful of seeds can and cannot show.

/// The value below which `share` of the `sorted` values lie, interpolated as NumPy does.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let (low, high) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    low + (high - low) * rank.fract()
}

/// Wilson's 95% interval for a share, which stays honest at 0 and at 100%.
pub fn wilson(successes: usize, trials: usize) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let (k, n) = (successes as f64, trials as f64);
    let margin = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt();
    [-margin, margin].map(|offset| ((k + Z * Z / 2.0 + offset) / (n + Z * Z)).clamp(0.0, 1.0))
}

/// Fisher's exact two-sided p-value for two groups, each given as successes and trials.
pub fn fisher([a, m]: [usize; 2], [b, n]: [usize; 2]) -> f64 {
    let log_choose = |n: usize, k: usize| {
        libm::lgamma((n + 1) as f64) - libm::lgamma((k + 1) as f64) - libm::lgamma((n - k + 1) as f64)
    };
    let total = a + b;
    let chance = |k: usize| libm::exp(log_choose(m, k) + log_choose(n, total - k) - log_choose(m + n, total));
    let splits = total.saturating_sub(n)..=total.min(m);
    splits.map(chance).filter(|&other| other <= chance(a) * (1.0 + 1e-7)).sum::<f64>().min(1.0)
}

/// The Mann-Whitney two-sided p-value. It is exact, ties and all, for up to 25 against 25 or 3 against 400.
pub fn mann_whitney(a: &[f64], b: &[f64]) -> f64 {
    let (few, many) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    if few.len() * (a.len() + b.len()) <= 1250 { by_counting(few, many) } else { by_normal_curve(a, b) }
}

/// Of all ways to pick `a.len()` of the values, the share whose rank sum is as far from its mean as `a`'s.
fn by_counting(a: &[f64], b: &[f64]) -> f64 {
    let all = [a, b].concat();
    // Ranks from 0, doubled so that those of ties are whole numbers.
    let rank = |x: &f64| all.iter().map(|y| usize::from(y < x) + usize::from(y <= x)).sum::<usize>() - 1;
    let mean = a.len() * (all.len() - 1);
    let mut ways = vec![vec![0.0; 2 * mean + 1]; a.len() + 1];
    ways[0][0] = 1.0;
    for rank in all.iter().map(rank) {
        for picked in (1..=a.len()).rev() {
            let (fewer, these) = ways.split_at_mut(picked);
            these[0].iter_mut().skip(rank).zip(&fewer[picked - 1]).for_each(|(sum, more)| *sum += more);
        }
    }
    let (gap, ways) = (a.iter().map(rank).sum::<usize>().abs_diff(mean), &ways[a.len()]);
    let as_far = ways.iter().enumerate().filter(|(sum, _)| sum.abs_diff(mean) >= gap);
    as_far.map(|(_, ways)| ways).sum::<f64>() / ways.iter().sum::<f64>()
}

/// Corrected for ties and continuity.
fn by_normal_curve(a: &[f64], b: &[f64]) -> f64 {
    let (m, n, all) = (a.len() as f64, b.len() as f64, [a, b].concat());
    let wins: f64 =
        a.iter().flat_map(|x| b.iter().map(move |y| if x == y { 0.5 } else { f64::from(x > y) })).sum();
    // Summing t² − 1 over the members of each tie gives Σ t³ − t.
    let ties: f64 = all.iter().map(|x| (all.iter().filter(|&y| x == y).count() as f64).powi(2) - 1.0).sum();
    let variance = m * n / 12.0 * (m + n + 1.0 - ties / ((m + n) * (m + n - 1.0)));
    if variance > 0.0 {
        libm::erfc(((wins - m * n / 2.0).abs() - 0.5) / (2.0 * variance).sqrt()).min(1.0)
    } else {
        1.0
    }
}
