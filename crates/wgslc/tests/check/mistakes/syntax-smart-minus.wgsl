const below = −1;
