<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.EdgeRelax</id>
  <extends>org.gimp.GIMP</extends>
  <name>Edge Relaxation</name>
  <summary>Thin, closed, noise-free outlines from any picture</summary>
  <description>
    <p>
      Edge Relaxation finds the boundaries in a photograph or a scanned drawing, with nothing to tune. It turns them
      into smooth lines, flat regions, single-stroke paths or a selection, and shows the real result as its preview.
    </p>
  </description>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <developer>
    <name>The Edge Relaxation developers</name>
  </developer>
  <keywords>
    <keyword>edge detection</keyword>
    <keyword>line art</keyword>
    <keyword>trace</keyword>
  </keywords>
  <releases>
    <release version="0.2.0" date="2027-01-02"/>
  </releases>
</component>
