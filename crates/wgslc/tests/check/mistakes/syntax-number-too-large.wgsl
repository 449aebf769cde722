const mask = 0x100000000u;
