# Written without Meson's cmake module, which would need CMake on the machine that builds.
package_folder = get_option('libdir') / 'cmake/handrank'

# The way from the libraries to the headers, so that an installed tree can be moved.
from_libraries = get_option('prefix') / get_option('includedir')
if not import('fs').is_absolute(get_option('libdir')) and not import('fs').is_absolute(get_option('includedir'))
  from_libraries = ''
  foreach part : get_option('libdir').split('/')
    from_libraries += part in ['', '.'] ? '' : '../'
  endforeach
  from_libraries += get_option('includedir')
endif

foreach name : ['handrank-config.cmake', 'handrank-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'HEADERS': from_libraries,
      'SHARED': import('fs').name(handrank_library.get_shared_lib().full_path()),
      'SONAME': host_machine.system() == 'darwin' ? '@rpath/libhandrank.0.dylib' : 'libhandrank.so.0',
      'POINTER_SIZE': cc.sizeof('void *'),
    },
    install_dir: package_folder,
  )
endforeach
