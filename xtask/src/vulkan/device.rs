//! The Vulkan device, and the lifetime of one job's objects.

use std::cell::RefCell;
use std::ptr;

use anyhow::{Context, Result};
use ash::vk;

use crate::drivers;
use crate::install::Component;

/// Lives as long as the worker does, and so is never destroyed.
pub struct Device {
    _library: ash::Entry,
    handle: ash::Device,
    memory: vk::PhysicalDeviceMemoryProperties,
}

impl Device {
    /// A device with every core feature that the driver has, robustness apart.
    pub fn new() -> Result<Self> {
        let loader = Component::Conda.installed()?.join("lib/libvulkan.so.1");
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let instance_info = vk::InstanceCreateInfo::default().application_info(&application);
        let mut features_1_1 = vk::PhysicalDeviceVulkan11Features::default();
        let mut features_1_2 = vk::PhysicalDeviceVulkan12Features::default();
        let mut features_1_3 = vk::PhysicalDeviceVulkan13Features::default();
        // SAFETY: the library is a Vulkan loader, and outlives all that is made from it.
        unsafe {
            let library = ash::Entry::load_from(loader)?;
            let instance = library.create_instance(&instance_info, None)?;
            let is_wanted = |&physical: &vk::PhysicalDevice| {
                let kind = instance.get_physical_device_properties(physical).device_type;
                (kind != vk::PhysicalDeviceType::CPU) == drivers::on_gpu()
            };
            let mut devices = instance.enumerate_physical_devices()?.into_iter();
            let physical = devices.find(is_wanted).context("no device")?;
            let mut supported = vk::PhysicalDeviceFeatures2::default()
                .push_next(&mut features_1_1)
                .push_next(&mut features_1_2)
                .push_next(&mut features_1_3);
            instance.get_physical_device_features2(physical, &mut supported);
            let features = supported.features.robust_buffer_access(false);
            features_1_3.robust_image_access = vk::FALSE;
            // The query has chained the three together; `push_next` chains them afresh.
            (features_1_2.p_next, features_1_3.p_next) = (ptr::null_mut(), ptr::null_mut());
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_features(&features)
                .push_next(&mut features_1_1)
                .push_next(&mut features_1_2)
                .push_next(&mut features_1_3);
            Ok(Self {
                handle: instance.create_device(physical, &info, None)?,
                memory: instance.get_physical_device_memory_properties(physical),
                _library: library,
            })
        }
    }
}

/// One job's command buffer, and the owner of every object made for it.
///
/// This is what makes the module's Vulkan calls sound: all objects come from one device, are used
/// on one thread, and live until the recording is dropped, when the queue is idle. What a shader
/// itself does wrong is contained by the worker being a process of its own.
pub struct Recording<'a> {
    pub device: &'a ash::Device,
    pub commands: vk::CommandBuffer,
    memory_types: &'a [vk::MemoryType],
    destructors: RefCell<Vec<Box<dyn FnOnce() + 'a>>>,
}

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>);

impl<'a> Recording<'a> {
    pub fn begin(device: &'a Device) -> Result<Self> {
        let (memory_types, device) = (device.memory.memory_types_as_slice(), &device.handle);
        let mut recording = Self {
            device,
            commands: vk::CommandBuffer::null(),
            memory_types,
            destructors: RefCell::default(),
        };
        // SAFETY: see the type.
        unsafe {
            let pool = device.create_command_pool(&Default::default(), None)?;
            let pool = recording.own(pool, ash::Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            recording.commands = device.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            device.begin_command_buffer(recording.commands, &Default::default())?;
        }
        Ok(recording)
    }

    /// Has the object destroyed with the recording.
    pub fn own<T: Copy + 'a>(&self, object: T, destroy: Destroy<T>) -> T {
        let device = self.device;
        // SAFETY: see the type.
        let destructor = move || unsafe { destroy(device, object, None) };
        self.destructors.borrow_mut().push(Box::new(destructor));
        object
    }

    pub fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let suits = |&(index, ty): &(u32, &vk::MemoryType)| {
            requirements.memory_type_bits & 1 << index != 0
                && ty.property_flags.contains(properties)
        };
        let (index, _) = (0..).zip(self.memory_types).find(suits).context("no such memory")?;
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(requirements.size)
            .memory_type_index(index);
        // SAFETY: see the type.
        Ok(self.own(unsafe { self.device.allocate_memory(&info, None)? }, ash::Device::free_memory))
    }

    /// Orders everything recorded so far before everything that follows, the host's reads included.
    pub fn barrier(&self) {
        let stages = vk::PipelineStageFlags2::ALL_COMMANDS | vk::PipelineStageFlags2::HOST;
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(stages)
            .src_access_mask(vk::AccessFlags2::MEMORY_WRITE)
            .dst_stage_mask(stages)
            .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)];
        let dependency = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: see the type.
        unsafe { self.device.cmd_pipeline_barrier2(self.commands, &dependency) };
    }

    /// Runs the commands and waits for them.
    pub fn submit(&self) -> Result<()> {
        self.barrier();
        let commands = [self.commands];
        let submission = vk::SubmitInfo::default().command_buffers(&commands);
        // SAFETY: see the type.
        unsafe {
            self.device.end_command_buffer(self.commands)?;
            let queue = self.device.get_device_queue(0, 0);
            self.device.queue_submit(queue, &[submission], vk::Fence::null())?;
            Ok(self.device.queue_wait_idle(queue)?)
        }
    }
}

impl Drop for Recording<'_> {
    fn drop(&mut self) {
        self.destructors.take().into_iter().rev().for_each(|destroy| destroy());
    }
}
