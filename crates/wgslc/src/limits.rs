//! The bounds on what a shader may ask of the compiler.

use crate::keyed::keyed_struct;

keyed_struct! {
    #[keyed(Refused)]
    /// The bounds past which a shader is refused, so that no input exhausts time, memory or stack.
    ///
    /// The defaults lie above the minimums of the WGSL specification, and keep the compiler within a
    /// stack of 1 MiB. Raise the three depths only on a thread with a larger one.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Limits {
        /// The length of the source, in bytes. No more than 1 GiB takes effect.
        pub source_size: u32,
        /// The length of one name, in bytes. No less than 15 takes effect.
        pub name_length: u32,
        /// How deeply brackets, calls, template lists and unary operators nest in one expression.
        pub expression_depth: u32,
        /// How deeply braces nest in one function.
        pub block_depth: u32,
        /// How deeply arrays, structs, matrices and vectors nest in one type.
        pub type_depth: u32,
        /// The size of one type, in bytes.
        pub type_size: u32,
        /// The number of members in one struct.
        pub struct_members: u32,
        /// The number of parameters of one function.
        pub parameters: u32,
        /// The number of case selectors in one `switch`.
        pub case_selectors: u32,
        /// The number of entry points in one shader.
        pub entry_points: u32,
        /// The number of inputs, and of outputs, of one entry point.
        pub stage_values: u32,
        /// The size in bytes of one value that is not in a buffer or in workgroup memory: a constant, a
        /// `let`, an argument, a result, or a variable in the function or private address space.
        pub value_size: u32,
        /// The number of steps that the uniformity analysis takes for one shader. It takes a few for
        /// each operation, and more for an assignment the deeper that it is nested.
        pub uniformity_steps: u32,
        /// The number of errors, and of warnings, that one check reports.
        pub diagnostics: u32,
        /// The number of instructions in the copies of functions for one entry point. A target that
        /// cannot pass some pointer, buffer or texture needs a copy for each one that is passed.
        pub copied_instructions: u32,
        /// The number of instructions in one entry point of DXIL, where every call is inlined and
        /// every value is a scalar.
        pub inlined_instructions: u32,
        /// The number of parts of workgroup memory that one entry point zeroes apart. An array is as
        /// many parts as one of its elements.
        pub workgroup_parts: u32,
        /// The bytes of `@size` and `@align` padding in the storage buffers of one entry point of GLSL,
        /// which declares a member for each word.
        pub padding_size: u32,
        /// The length of the HLSL, MSL or GLSL of one entry point, in bytes.
        pub text_size: u32,
    }
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            source_size: 8 << 20,
            name_length: 4096,
            expression_depth: 255,
            block_depth: 255,
            type_depth: 255,
            type_size: u32::MAX - 1,
            struct_members: 16_383,
            parameters: 255,
            case_selectors: 16_383,
            entry_points: 4096,
            stage_values: 255,
            value_size: 4 << 20,
            uniformity_steps: 1 << 25,
            diagnostics: 100,
            copied_instructions: 1 << 20,
            inlined_instructions: 1 << 22,
            workgroup_parts: 1 << 16,
            padding_size: 1 << 20,
            text_size: 64 << 20,
        }
    }
}
