// The notices that can wait for the first picture.

import '../../parts/viewing/address-notice.ts';
import './new-rules.ts';
