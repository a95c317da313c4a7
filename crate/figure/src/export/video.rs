//! Pixels as video players expect them: BT.709 in the limited range, with half as many colour samples each way.

use unspiral_core::{Error, Result};
use yuv::{YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

/// The Y, U and V planes, one after another.
pub fn to_i420(rgba: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    let mut image = YuvPlanarImageMut::alloc(width, height, YuvChromaSubsampling::Yuv420);
    yuv::rgba_to_yuv420(
        &mut image,
        rgba,
        4 * width,
        YuvRange::Limited,
        YuvStandardMatrix::Bt709,
        YuvConversionMode::Balanced,
    )
    .map_err(|error| Error(error.to_string()))?;
    Ok([image.y_plane.borrow(), image.u_plane.borrow(), image.v_plane.borrow()].concat())
}
