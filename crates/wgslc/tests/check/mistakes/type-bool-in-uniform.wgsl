struct Settings { enabled: bool }
@group(0) @binding(0) var<uniform> settings: Settings;
