from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("mindsite", "0001_initial")]

    operations = [
        migrations.AlterModelOptions(
            name="installation",
            options={"permissions": (("use_mind", "Can read, change, export and erase the mind"),)},
        ),
    ]
