const scale = 1.0F;
