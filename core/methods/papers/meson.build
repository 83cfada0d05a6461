# The other three include from base, and never from each other.
subdir('base')
subdir('detectors')
subdir('hancock-kittler')
subdir('hanson-riseman-glazer')
