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

/// The Mann-Whitney two-sided p-value, by the normal approximation corrected for ties and continuity.
pub fn mann_whitney(a: &[f64], b: &[f64]) -> f64 {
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
