//! Gives wgslc's SPIR-V to wgpu as a passthrough shader, and checks that it draws the same frame as
//! wgpu does from the WGSL.

mod scene;

use std::error::Error;

use scene::Scene;
use wgslc::BindingPoint;

const SOURCE: &str = include_str!("scene.wgsl");

fn main() -> Result<(), Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_features: wgpu::Features::PASSTHROUGH_SHADERS,
        ..Default::default()
    }))?;
    let scene = Scene::new(&device, &queue);

    let shader = wgslc::check(SOURCE)?;
    let vertex = passthrough(&device, &shader, "place")?;
    let fragment = passthrough(&device, &shader, "paint")?;
    let ours = scene.draw(&vertex, &fragment)?;

    let module = device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
    let theirs = scene.draw(&module, &module)?;

    let painted = ours.chunks(4).filter(|pixel| pixel[3] != 0).count();
    assert!(painted > 0, "nothing was drawn");
    assert!(ours == theirs, "the frames differ");
    println!("{}: both frames are equal, with {painted} pixels painted", adapter.get_info().name);
    Ok(())
}

fn passthrough(
    device: &wgpu::Device,
    shader: &wgslc::Shader,
    entry_point: &str,
) -> Result<wgpu::ShaderModule, wgslc::Error> {
    // On Vulkan, wgpu numbers the entries of a bind group layout 0, 1, 2 and so on.
    let mut options = wgslc::spirv::Options::default();
    let bindings = &mut options.common.bindings;
    bindings.uniform.insert(BindingPoint::new(0, scene::PLACEMENT), BindingPoint::new(0, 0));
    bindings.storage.insert(BindingPoint::new(0, scene::PALETTE), BindingPoint::new(0, 1));

    let output = shader.entry_point(entry_point)?.to_spirv(&options)?;
    let entry_point = wgpu::PassthroughShaderEntryPoint {
        name: output.name.into(),
        workgroup_size: output.reflection.workgroup_size.into(),
    };
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
        entry_points: vec![entry_point].into(),
        spirv: Some(output.code.into()),
        ..Default::default()
    };
    // SAFETY: the SPIR-V is valid, and its bindings are those of the scene's layout.
    Ok(unsafe { device.create_shader_module_passthrough(descriptor) })
}
