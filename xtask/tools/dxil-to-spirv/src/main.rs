//! Translates DXIL and DXBC containers to SPIR-V with dxil-spirv, as one of xtask's workers.
//!
//! A request is a container and, to blend with two sources, a second part. The reply is the
//! module, or the reason why there is none. A register's space becomes its descriptor set, and
//! registers `b`, `t`, `u` and `s` number `n` become bindings `4n` to `4n + 3`.

#[path = "../../../src/worker/message.rs"]
mod message;

use std::io;

use dxil_spirv::binding::{
    Bindless, CbvVulkanBinding, D3dBinding, ResourceKind, SrvVulkanBinding, UavVulkanBinding,
    VulkanBinding, VulkanDescriptorType, VulkanVertexInput,
};
use dxil_spirv::options::ConverterOption;
use dxil_spirv::{Converter, ParsedBlob, ThreadAllocatorContext};

fn main() -> io::Result<()> {
    message::serve(|request| {
        let _arena = ThreadAllocatorContext::begin();
        let words = translate(&request[0], request.len() > 1).map_err(|error| error.to_string())?;
        Ok(words.iter().flat_map(|word| word.to_le_bytes()).collect())
    })
}

fn translate(container: &[u8], dual_source: bool) -> dxil_spirv::Result<Vec<u32>> {
    let blob = ParsedBlob::parse(container)?;
    let mut converter = Converter::new(&blob)?;
    for option in [
        ConverterOption::SsboAlignment { alignment: 1 },
        ConverterOption::ShaderDemoteToHelper { supported: true },
        ConverterOption::TypedUavReadWithoutFormat { supported: true },
        ConverterOption::StorageInputOutput16Bit { supported: false },
        ConverterOption::DualSourceBlending { enabled: dual_source },
    ] {
        converter.add_option(&option)?;
    }
    converter.set_cbv_remapper(|register| Some(CbvVulkanBinding::Uniform(slot(register, 0))));
    converter.set_srv_remapper(|register| {
        let slot = slot(register, 1);
        Some(SrvVulkanBinding { buffer_binding: slot, offset_binding: slot })
    });
    converter.set_uav_remapper(|register| {
        let slot = slot(&register.binding, 2);
        Some(UavVulkanBinding { buffer_binding: slot, counter_binding: slot, offset_binding: slot })
    });
    converter.set_sampler_remapper(|register| Some(slot(register, 3)));
    // A Direct3D host feeds the attribute at location n to TEXCOORDn, whatever its row.
    converter.set_vertex_input_remapper(|input| {
        Some(VulkanVertexInput { location: input.semantic_index })
    });
    converter.run()?;
    converter.compiled_spirv()
}

fn slot(register: &D3dBinding, class: u32) -> VulkanBinding {
    VulkanBinding {
        set: register.register_space,
        binding: register.register_index.wrapping_mul(4) + class,
        root_constant_index: 0,
        bindless: Bindless { heap_root_offset: 0, use_heap: false },
        descriptor_type: match register.kind {
            ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => VulkanDescriptorType::Ssbo,
            _ => VulkanDescriptorType::Identity,
        },
    }
}
