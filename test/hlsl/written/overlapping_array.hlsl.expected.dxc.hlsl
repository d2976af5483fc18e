overlapping_array.hlsl:4:11: error: the register of 'mask' is among those of the array 'maps'
Texture2D mask : register(t3);
          ^^^^
